import { escapeRegExp } from "es-toolkit";
import { stripAnsi } from "./ansi";
import { parseLine } from "./line";

/** One part of a prefix. The group of a `named` one is a name, of which a log has few. */
interface Cell {
  source: string;
  named?: true;
}

const END = String.raw`(?:[ \t]|$)`;
const DAY = String.raw`(?:\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?[T _]|(?:[A-Z][a-z]{2} ){1,2}[ \d]?\d )`;
const CLOCK = String.raw`${DAY}?\d\d?:\d\d(?::\d\d)?(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d| ?[AP]M| [A-Z]{3}\b)?(?: \d{4})?`;
const ELAPSED = String.raw`\+? *(?:\d+[hm] ?)*\d+(?:\.\d+)?(?:m?s)?`;
const NAME = String.raw`[A-Za-z][\w./@#:-]{0,99}`;
const CELLS: Cell[] = [
  { source: String.raw`>(?: |$)` },
  { source: String.raw`(?:[[(](?:${CLOCK}|${ELAPSED})[\])]|${CLOCK})(?::| ?[|>-])?${END}` },
  { source: String.raw`[\w./-]+\.(?:log|txt|out)[:-](?:\d+[:-])?` },
  { source: String.raw` *\d+(?:\.\d+s? | ?[|│] ?|[:\t-]| |$)` },
  { source: String.raw`${NAME} *[|│](?: |$)` },
  { source: String.raw`\[(NAME)\]:?${END}`, named: true },
  { source: String.raw`\((NAME)\):?${END}`, named: true },
  { source: String.raw` *(NAME)(?::| ?>)${END}`, named: true },
  { source: String.raw`(NAME)\t`, named: true },
];
const ANY_NAME = String.raw`[A-Za-z][^\t[\]()]{0,99}?`;
const MATCHERS = CELLS.map((cell) => ({ cell, pattern: new RegExp(`^${cell.source.replace("NAME", ANY_NAME)}`) }));
/** These open a program's own line, however many lines in a row they open. */
const NO_NAME =
  /^(?:go|ok|npm|step|make|e|w|debug|info|warn(?:ing)?|error|fatal|panic|fail(?:ed)?|it)$|\.go\b|^sig-|\S: /i;

/** What a test runner writes from a line's first column. Whatever stands before it is a prefix. */
const ANCHOR = /-{30}$|=== RUN {3}|Running Suite: |• \[FAILED\] \[| *--- FAIL: /;
const OWN_LINE = /^\s*(?:\++ \w|g?make(?:\[\d+\])?: )/;
const MAX_CELLS = 4;
const MAX_NAMES = 16;
const STEADY_SHARE = 0.6;
const MIN_LINES = 3;

/**
 * Works out what some program put before each of these lines, such as a clock, a step's or container's name, a line
 * number or a quote mark. Returns the source of a pattern, or null if there is none or a known format covers it.
 */
export function steadyPrefix(sample: readonly string[]): string | null {
  const lines = sample.map((line) => stripAnsi(line.slice(0, 400)).trimEnd()).filter((line) => line !== "");
  const anchored = lines.find((line) => /[^\s•SP-]/.test(leadOf(line)));
  const seeds = [anchored, lines[lines.length >> 1], lines[lines.length >> 2], lines.at(-2)];
  for (const seed of seeds) {
    if (seed === undefined) continue;
    // The prefix may follow a known carrier.
    const isCarried = parseLine(seed).writer !== null;
    const inner = (line: string): string => (isCarried ? parseLine(line).payload : line);
    const cells = cellsOf(inner(seed));
    const prefix = cells.length > 0 ? prefixFrom(cells, lines.map(inner), seed === anchored) : null;
    if (prefix !== null) return prefix;
  }
  return null;
}

function leadOf(line: string): string {
  return line.slice(0, Math.max(0, line.search(ANCHOR)));
}

function cellsOf(line: string): Cell[] {
  const cells: Cell[] = [];
  for (let rest = line; cells.length < MAX_CELLS && rest.search(ANCHOR) !== 0 && !hasHeader(rest);) {
    const fitting = MATCHERS.find(({ pattern }) => pattern.test(rest));
    const [text = "", name] = fitting?.pattern.exec(rest) ?? [];
    if (!fitting || (name !== undefined && NO_NAME.test(name))) break;
    cells.push(fitting.cell);
    rest = rest.slice(text.length);
  }
  return cells;
}

/** As many of the cells as are steady. */
function prefixFrom(cells: readonly Cell[], lines: readonly string[], isAnchored: boolean): string | null {
  let rests = lines;
  let prefix = "";
  for (const cell of cells) {
    const source = cell.named ? withNames(cell, rests) : cell.source;
    const pattern = new RegExp(`^${source}`);
    const next = rests.filter((rest) => pattern.test(rest)).map((rest) => rest.replace(pattern, ""));
    const least = isAnchored && prefix === "" ? MIN_LINES : Math.max(MIN_LINES, rests.length * STEADY_SHARE);
    // A name may be a word of the program's own, unless lines that are known to be whole follow it.
    if (next.length < least || (cell.named && !isAnchored && !next.some(isWholeLine))) break;
    prefix += source;
    rests = next;
  }
  return prefix || null;
}

function withNames(cell: Cell, lines: readonly string[]): string {
  const pattern = MATCHERS.find((matcher) => matcher.cell === cell)?.pattern;
  const names = lines.flatMap((line) => pattern?.exec(line)?.[1] ?? []).filter((name) => !NO_NAME.test(name));
  const shapes = names.map((name) => name.replace(/\d+/g, "0"));
  const repeated = new Set(shapes.filter((shape, position) => shapes.indexOf(shape) < position));
  const steady = [...repeated].map((shape) => escapeRegExp(shape).replaceAll("0", String.raw`\d+`));
  return cell.source.replace("(NAME)", () => `(?:${steady.slice(0, MAX_NAMES).join("|") || "(?!)"})`);
}

function hasHeader(text: string): boolean {
  const { opens, writer } = parseLine(text);
  return (opens !== null && opens !== "remark") || writer !== null;
}

function isWholeLine(text: string): boolean {
  return OWN_LINE.test(text) || text.search(ANCHOR) === 0 || parseLine(text).level !== null;
}
