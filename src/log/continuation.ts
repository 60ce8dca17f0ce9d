import type { ParsedLine } from "./line";

/** The lines of an entry so far. */
export interface OpenEntry {
  first: ParsedLine;
  last: ParsedLine;
}

const OOM_START = / invoked oom-killer: /;
const OOM_KILL = /\bKilled process \d/;
const TRACE_LINE = /^\s*Trace\[\d+\]: /;
const VALUE_END = /^\s*>(?: |$)/;
const CRASH_START = /^\s*(?:panic: |fatal error: |SIG[A-Z]+: |WARNING: DATA RACE|goroutine \d+ .*\]:$)/;
const STACK_LINE = new RegExp(
  String.raw`^\s*(?:` +
    [
      String.raw`goroutine \d+ .*\]:|runtime stack:|created by \S+.*|\[signal .*|\.\.\..* frames elided\.\.\.`,
      String.raw`\S+\.(?:go|s):\d+(?: \+0x.*| fp=.*)?`,
      String.raw`(?:panic|[\w-]+[./][\w./%*()[\]{}·-]+)\((?:[{0.][^()]*)?\)`,
      String.raw`[\w-]+\.[\w.-]+/[\w./%-]+\.[\w.*()[\]-]+|(?:main|runtime|testing)\.[\w.*()]+`,
    ].join("|") +
    ")$",
);
const CRASH_DETAIL =
  /^\s*(?:$|running tests:|PC=0x|(?:Previous )?(?:[Rr]ead|[Ww]rite) at 0x|Goroutine \d+ |r\w{1,5} +0x)/;
const MAX_STACK_LINE = 1000;

/**
 * Whether `next` is a further line of the entry. It looks at nothing before the entry, so reading may start at any
 * entry. When in doubt it says no: a line that is swallowed loses its level.
 */
export function continues(entry: OpenEntry, next: ParsedLine): boolean {
  const { first, last } = entry;
  if (next.opens || first.opens === "remark") return false;
  // The journal indents the further lines of one message instead of repeating its prefix.
  if (next.writer === null && first.writer !== null) return indentOf(next.payload) > 0 || isStackLine(next.payload);
  if (next.writer !== first.writer) return false;

  if (OOM_START.test(first.message)) return continuesOomReport(entry, next);
  if (TRACE_LINE.test(next.payload)) return TRACE_LINE.test(first.message);
  if (CRASH_START.test(first.message)) return continuesCrash(next.payload);
  if (first.opens === null) return isStackLine(first.payload) && isStackLine(next.payload);

  if (first.message.endsWith("=<") && isInsideValue(last)) return indentOf(next.payload) > 0;
  if (isStackLine(next.payload)) return true;
  return !isTrouble(next) && indentOf(next.payload) > indentOf(first.payload);
}

/** Whether the line is the one to show for an entry that starts with `first`. */
export function isTellingLine(first: ParsedLine, line: ParsedLine): boolean {
  return OOM_KILL.test(line.message) && OOM_START.test(first.message);
}

function continuesOomReport({ first, last }: OpenEntry, next: ParsedLine): boolean {
  if (OOM_KILL.test(last.message) || OOM_START.test(next.message)) return false;
  return first.writer !== null || !isTrouble(next) || /oom-kill:|ut of memory|Killed process/.test(next.message);
}

function continuesCrash(text: string): boolean {
  return isStackLine(text) || CRASH_DETAIL.test(text) || /^(?:\t| {8})/.test(text);
}

/** klog closes a multi-line value with ` >`, and may open another on the same line. */
function isInsideValue(last: ParsedLine): boolean {
  return last.message.endsWith("=<") || !VALUE_END.test(last.payload);
}

function isStackLine(text: string): boolean {
  return text.length <= MAX_STACK_LINE && STACK_LINE.test(text);
}

function isTrouble({ level }: ParsedLine): boolean {
  return level === "error" || level === "fatal";
}

function indentOf(text: string): number {
  let width = 0;
  for (const character of text) {
    if (character === " ") width += 1;
    else if (character === "\t") width += 8;
    else break;
  }
  return width;
}
