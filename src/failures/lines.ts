import { stripAnsi } from "../log/ansi";
import { parseLine } from "../log/line";
import type { Stamp } from "../model/entry";
import type { Spot } from "./facts";
import { keep, MAX_LINE } from "./keep";
import { prefixedWindows } from "./prefixes";

/** A line as the test runner wrote it. Unlike a parsed line, it keeps its indentation and its own header. */
export interface OutputLine {
  number: number;
  text: string;
  /** The text that tells this line's time. Few lines need a time, so it is parsed on demand. */
  clock: string | null;
  /** Whose time that is: the line's own, that of the program that passed it on, or an earlier line's. */
  dated: "own" | "carrier" | "earlier";
  /** Where `go test -json` says that the line comes from. `isFailure` marks the event that repeats a `--- FAIL`. */
  origin: { goPackage: string; test: string | null; isFailure: boolean } | null;
}

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?$/;
/** How a line that another program passed on can start. Only these are worth the cost of parsing. */
const MAY_BE_CARRIED =
  /^(?:[IWEF]\d{4} [\d:.]+\]|\[?\d{2,4}[-:/]\d|#\d+ |\[pod\/|\{"log":|[A-Z][a-z]{2} [ \d]\d [\d:.]+ \S+ \S+: )/;
const CI_OPERATOR = /^(?:INFO|WARN|ERRO|DEBU|FATA)\[(\d{4}-[\dT:.Z+-]+)\] ?/;
/** The fences and headings of a pasted issue. */
const MARKDOWN = /^(?:```\w*|#{2,4} [A-Z][^#:]*:?|<\/?(?:details|summary)>.*|_No response_)$/;
const MAX_MARKDOWN = 80;
const GO_TEST_EVENT = /^\{"(?:Time|Action|ImportPath)":/;
const LEADING_TIME =
  /^\s*(?:[IWEF]\d{4} |\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]?\d |time="[\d-]+[T ])\d\d:\d\d:/;
const OTHER_TIME = /@ \d\d\/\d\d\/\d\d \d\d:\d\d:[\d.]+(?: \([\w.µ]+\))?$|^\{.*"(?:time|ts)":/;

/** Numbers the lines, and takes off colour and the prefixes of the programs that carried them. A number skips so many. */
export function* outputLines(lines: Iterable<string | number>, firstLine = 1, step = 1): Iterable<OutputLine> {
  let clock: string | null = null;
  let number = firstLine;
  let counter = NaN;
  for (const window of prefixedWindows(lines)) {
    for (const raw of window.lines) {
      number += typeof raw === "number" ? raw * step : step;
      if (typeof raw === "number") continue;
      const line = unwrap(raw, number - step, window.prefix);
      // A log that is copied from a web page has each line's number on a line of its own.
      if (raw.length < 9 && /^\d+\r?$/.test(raw) && counter === (counter = 2 * Number(raw) - number)) continue;
      if (line === null) continue;
      clock = line.clock ??= clock;
      yield line;
    }
  }
}

/** The lines of a text that a report holds between two of its lines, with its line breaks escaped or not. */
export function embeddedLines(text: string, fromLine: number, toLine = fromLine): OutputLine[] {
  const lines = text.split("\n");
  return [...outputLines(lines, fromLine, lines.length - 1 === toLine - fromLine ? 1 : 0)];
}

/** A line that stands in for a message that a report leaves out. */
export function bareFailure(number: number): OutputLine {
  return { number, text: "Failed", clock: null, dated: "earlier", origin: null };
}

/** The time of the line, or else of the last line before it that has one. */
export function stampNear(line: OutputLine | null | undefined): Stamp | null {
  if (!line?.clock) return null;
  return isoStamp(line.clock) ?? parseLine(line.clock.trimStart()).stamp;
}

export function spotOf(line: OutputLine, otherwise: Stamp | null = null): Spot {
  return { line: line.number, stamp: (line.dated === "earlier" ? null : stampNear(line)) ?? otherwise };
}

export function isoStamp(text: string | undefined): Stamp | null {
  const match = ISO_TIME.exec(text ?? "");
  if (!match) return null;
  const ms = Date.parse(match[1] ? match[0] : `${match[0]}Z`);
  // Go writes a time that was never set as the year 1.
  return ms > 0 ? { clock: match[1] ? "absolute" : "zoneless", ms } : null;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** The lines as one message, without their common indentation. */
export function messageOf(lines: readonly OutputLine[]): string {
  const indent = Math.min(...lines.filter(({ text }) => text !== "").map(({ text }) => indentOf(text)));
  return keep(
    lines
      .map(({ text }) => text.slice(indent))
      .join("\n")
      .trim(),
  );
}

/** Appends to a list that holds at least the last `size` items, and at most twice as many. */
export function pushRecent<T>(recent: T[], item: T, size: number): void {
  if (recent.push(item) >= 2 * size) recent.splice(0, size);
}

function unwrap(raw: string, number: number, prefix: RegExp | null): OutputLine | null {
  const line: OutputLine = {
    number,
    text: stripAnsi(raw),
    clock: null,
    dated: "earlier",
    origin: null,
  };
  const { length } = line.text;
  if (prefix) line.text = line.text.replace(prefix, "");
  const isPrefixOff = line.text.length < length;
  const carried = MAY_BE_CARRIED.test(line.text) ? parseLine(line.text) : null;
  if (carried && carried.writer !== null) {
    if (carried.stamp) line.clock = line.text;
    line.text = prefix && !isPrefixOff ? carried.payload.replace(prefix, "") : carried.payload;
  }
  const relayed = line.text[4] === "[" ? CI_OPERATOR.exec(line.text) : null;
  if (relayed) {
    line.clock = relayed[1] ?? null;
    line.text = line.text.slice(relayed[0].length);
  }
  if (line.text.startsWith("{") && GO_TEST_EVENT.test(line.text) && !unwrapGoTestEvent(line)) return null;
  if (line.clock !== null) line.dated = "carrier";
  line.text = (line.text.length > MAX_LINE ? keep(line.text) : line.text).trimEnd();
  // A run's page in Deck puts a go test's failure between braces.
  if (line.text.startsWith("{")) line.text = line.text.replace(/^\{ *(?:Failed;?)+ *(?==== )/, "");
  if (line.text.length < MAX_MARKDOWN && MARKDOWN.test(line.text)) line.text = "";
  if (statesTime(line.text)) {
    line.clock = line.text;
    line.dated = "own";
  }
  return line;
}

function statesTime(text: string): boolean {
  if (!text.includes(":")) return false;
  return LEADING_TIME.test(text) || ((text.includes("@ ") || text.startsWith("{")) && OTHER_TIME.test(text));
}

/** Unwraps a line of `go test -json`. False for an event that says nothing of use. */
function unwrapGoTestEvent(line: OutputLine): boolean {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line.text) as Record<string, unknown>;
  } catch {
    return true;
  }
  const { Action: action, Output: output, Time: time, Test: test, Elapsed: seconds } = record;
  const isFailure = action === "fail" && typeof test === "string" && typeof record.Package === "string";
  if (typeof output === "string") line.text = stripAnsi(output);
  else if (isFailure) line.text = `--- FAIL: ${test} (${Number(seconds) || 0}s)`;
  else return action === undefined;
  if (typeof time === "string") line.clock = time;
  if (typeof record.Package === "string") {
    line.origin = { goPackage: record.Package, test: typeof test === "string" ? test : null, isFailure };
  }
  return true;
}
