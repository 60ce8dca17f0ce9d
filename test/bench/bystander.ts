import { createHash } from "node:crypto";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const JOURNAL_TIME = /^([A-Z][a-z]{2}) (\d\d) (\d\d:\d\d:\d\d)/gm;
const KLOG_TIME = /(?<=\b[IWEF])(\d\d)(\d\d) (\d\d:\d\d:\d\d)/g;
const ISO_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/g;
const ID_START = /[0-9a-f]{8}(?=[0-9a-f]{56}(?![0-9a-f])|[-_][0-9a-f]{4}[-_][0-9a-f]{4}[-_])/g;
const POD_NAME = /\bpod="[^/"]+\/([^"]+-[a-z0-9]{5})"/g;
const FIRST_POD = /SyncLoop ADD" source="api"/;
const NAME_SUFFIX_LENGTH = 5;
const NAME_BLANK = "\x01";

type Template = (node: string, round: number, shiftMs: number) => Buffer;

/** A place in the text that each replay writes anew. The key says what was there. */
interface Slot {
  offset: number;
  key: string;
}

interface TimeSlot {
  offset: number;
  time: number;
  spelling: "journal" | "klog" | "iso";
}

/** The logs of one recorded node, ready to be replayed under other names and at other times. */
export class RecordedNode {
  readonly periodMs: number;
  readonly #name: string;
  readonly #logs: Map<string, string>;
  readonly #podNames: string[];
  readonly #year: number;
  readonly #start: number;
  readonly #firstPod: number;

  /** `logs` has the text of `kubelet.log` and others, as Latin-1 so that offsets count bytes. */
  constructor(name: string, logs: Map<string, string>, year: number) {
    const lines = (logs.get("kubelet.log") ?? "").trimEnd().split("\n");
    this.#name = name;
    this.#logs = logs;
    this.#year = year;
    this.#podNames = [...new Set([...lines.join("\n").matchAll(POD_NAME)].map(([, pod = ""]) => pod))];
    this.#start = this.#timeOf(lines[0]);
    this.#firstPod = this.#timeOf(lines.find((line) => FIRST_POD.test(line)) ?? lines[0]);
    this.periodMs = this.#timeOf(lines.at(-1)) - this.#firstPod + 2000;
  }

  get files(): string[] {
    return [...this.#logs.keys()];
  }

  get bytes(): number {
    return [...this.#logs.values()].reduce((sum, text) => sum + text.length, 0);
  }

  /** How much one round adds to all of a node's logs. */
  roundBytes(node: string): number {
    return this.files.reduce((sum, file) => sum + ([...this.replay(file, node, 1, 0)].at(-1)?.length ?? 0), 0);
  }

  /**
   * Starts up once, then repeats the rest with fresh pods until `end`. Each piece is valid until the next is asked for.
   */
  *replay(file: string, node: string, rounds: number, end: number): Iterable<Buffer> {
    const [startUp, round] = this.#templatesOf(`${file}/${node.length}`);
    const shift = (index: number): number => end - (rounds - index) * this.periodMs - this.#firstPod;
    yield startUp(node, 0, shift(0));
    for (let index = 0; index < rounds; index++) yield round(node, index, shift(index));
  }

  readonly #templatesOf = memoized((key: string): [Template, Template] => {
    const [file = "", nameLength] = key.split("/");
    const blank = NAME_BLANK.repeat(Number(nameLength));
    const lines = (this.#logs.get(file) ?? "").replaceAll(this.#name, blank).split(/(?<=\n)/);
    const startUpLines = Math.max(
      0,
      lines.findIndex((line) => this.#timeOf(line) >= this.#firstPod),
    );
    return [this.#template(lines.slice(0, startUpLines).join("")), this.#template(lines.slice(startUpLines).join(""))];
  });

  #template(text: string): Template {
    const bytes = Buffer.from(text, "latin1");
    const times = this.#timeSlots(text);
    const ids = slotsOf(text, ID_START);
    const suffixes = this.#podNames.flatMap((name) =>
      slotsOf(text, new RegExp(`(?<=${name.slice(0, -NAME_SUFFIX_LENGTH)})${name.slice(-NAME_SUFFIX_LENGTH)}`, "g")),
    );
    const names = slotsOf(text, new RegExp(`${NAME_BLANK}+`, "g"));
    return (node, round, shiftMs) => {
      const fresh = memoized((key: string) => createHash("sha1").update(`${node} ${round} ${key}`).digest("hex"));
      const spelled = memoized((time: number) => spellingsOf(time + shiftMs));
      for (const { offset, time, spelling } of times) bytes.write(spelled(time)[spelling], offset, "latin1");
      for (const { offset, key } of [...ids, ...suffixes]) bytes.write(fresh(key), offset, key.length, "latin1");
      for (const { offset } of names) bytes.write(node, offset, "latin1");
      return bytes;
    };
  }

  #timeSlots(text: string): TimeSlot[] {
    const slots = (pattern: RegExp, spelling: TimeSlot["spelling"], timeOf: (match: string[]) => number): TimeSlot[] =>
      [...text.matchAll(pattern)].map((match) => ({ offset: match.index, time: timeOf(match), spelling }));
    return [
      ...slots(JOURNAL_TIME, "journal", ([whole]) => this.#timeOf(whole)),
      ...slots(KLOG_TIME, "klog", ([, month, day, time]) => Date.parse(`${this.#year}-${month}-${day}T${time}Z`)),
      ...slots(ISO_TIME, "iso", ([whole]) => Date.parse(`${whole}Z`)),
    ].filter(({ time }) => time >= this.#start - 60_000);
  }

  #timeOf(line = ""): number {
    const month = String(MONTHS.indexOf(line.slice(0, 3)) + 1).padStart(2, "0");
    return Date.parse(`${this.#year}-${month}-${line.slice(4, 6)}T${line.slice(7, 15)}Z`);
  }
}

function slotsOf(text: string, pattern: RegExp): Slot[] {
  return [...text.matchAll(pattern)].map((match) => ({ offset: match.index, key: match[0] }));
}

function spellingsOf(time: number): Record<TimeSlot["spelling"], string> {
  const iso = new Date(time).toISOString().slice(0, 19);
  const [month, day, clock] = [iso.slice(5, 7), iso.slice(8, 10), iso.slice(11)];
  return { iso, klog: `${month}${day} ${clock}`, journal: `${MONTHS[Number(month) - 1]} ${day} ${clock}` };
}

function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
