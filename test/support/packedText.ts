// A log says the same few things of a few subjects at a time. So each line is kept as a template, by its place among
// those that followed the last one, and each of its blanks by its place among the latest values.
import { stepBytes, stepReader } from "./steps";

const BLANK = "\u0001";
const VALUE = new RegExp(String.raw`[a-z\d.-]*\d[a-z\d.-]*|${BLANK}`, "g");
const VALUES_REMEMBERED = 4000;
/** A step is one of these, or else a place from 0 on. */
const [NEW, KNOWN] = [-1, -2];
const [COUNT, ORDER, JUMPS, STEPS, SERIES] = [0, 1, 2, 3, 4];

/** What has gone through one blank of one template, which packs best together. */
interface Blank {
  last: string;
  steps: number[];
  values: string[];
}

interface Template {
  text: string;
  followers: number[];
  blanks: Blank[];
}

function templateOf(text: string): Template {
  const blanks = Array.from(text.split(BLANK).slice(1), () => ({ last: "", steps: [], values: [] }));
  return { text, followers: [], blanks };
}

function putFirst<Item>(items: Item[], place: number, item: Item): void {
  if (place >= 0) items.splice(place, 1);
  if (items.unshift(item) > VALUES_REMEMBERED) items.pop();
}

/** `known` are templates that the reader will have, and that need not be kept. */
export function packText(text: string, known: readonly string[]): Buffer {
  const [templates, ids] = [known.map(templateOf), new Map(known.map((template, id) => [template, id]))];
  const [order, jumps, latest]: [number[], number[], string[]] = [[], [], []];
  let followers: number[] = [];
  for (const line of text.split("\n")) {
    const blanked = line.replace(VALUE, BLANK);
    const seen = ids.get(blanked);
    const id = seen ?? templates.push(templateOf(blanked)) - 1;
    const place = followers.indexOf(id);
    order.push(place >= 0 ? place : seen === undefined ? NEW : KNOWN);
    if (order.at(-1) === KNOWN) jumps.push(id);
    ids.set(blanked, id);
    putFirst(followers, place, id);
    followers = templates[id].followers;
    line.match(VALUE)?.forEach((value, at) => {
      const blank = templates[id].blanks[at];
      const step = value === blank.last ? KNOWN : latest.indexOf(value);
      blank.steps.push(step);
      if (step === NEW) blank.values.push(value);
      if (step !== KNOWN) putFirst(latest, step, (blank.last = value));
    });
  }
  const blanks = templates.flatMap((template) => template.blanks);
  const steps = stepBytes(
    [order.length],
    order,
    jumps,
    blanks.flatMap((blank) => blank.steps),
  );
  const words = [...templates.slice(known.length).map((template) => template.text), ...blanks.flatMap((blank) => blank.values)];
  const packed = Buffer.concat([Buffer.alloc(4), steps, Buffer.from(words.join("\n"), "latin1")]);
  packed.writeUInt32LE(4 + steps.length);
  return packed;
}

/** The first pass over a pack: its templates, and the template of each line. */
export function readTemplates(packed: Buffer, known: readonly string[]) {
  const nextStep = stepReader(packed.subarray(4), SERIES);
  const words = packed.toString("latin1", packed.readUInt32LE()).split("\n").reverse();
  const nextWord = () => words.pop() ?? "";
  const templates = known.map(templateOf);
  let followers: number[] = [];
  const lines = Array.from({ length: nextStep(COUNT) }, () => {
    const place = nextStep(ORDER);
    const id = followers[place] ?? (place === KNOWN ? nextStep(JUMPS) : templates.push(templateOf(nextWord())) - 1);
    putFirst(followers, place, id);
    followers = templates[id].followers;
    return templates[id];
  });
  return { templates, lines, nextStep, nextWord };
}

export function unpackText(packed: Buffer, known: readonly string[]): string {
  const { templates, lines, nextStep, nextWord } = readTemplates(packed, known);
  for (const { blanks } of lines) for (const blank of blanks) blank.steps.push(NEW);
  for (const blank of templates.flatMap(({ blanks }) => blanks)) {
    blank.steps = blank.steps.map(() => nextStep(STEPS)).reverse();
    blank.values = blank.steps.flatMap((step) => (step === NEW ? nextWord() : [])).reverse();
  }
  const latest: string[] = [];
  const nextValue = (blank: Blank) => {
    const step = blank.steps.pop() ?? KNOWN;
    if (step !== KNOWN) putFirst(latest, step, (blank.last = latest[step] ?? blank.values.pop()));
    return blank.last;
  };
  const filled = lines.map(({ text, blanks }) => {
    let at = 0;
    return text.replaceAll(BLANK, () => nextValue(blanks[at++]));
  });
  return filled.join("\n");
}
