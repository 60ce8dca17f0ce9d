import { parseLine } from "../../log/line";
import { anyOf } from "../anyOf";
import { SPECIFIC } from "./weight";

/** What runners and loggers put before their words, after any log header. */
const LEAD = anyOf(
  /^\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED|ERROR|FATAL)\]:? +|^fail \[[^\]]*\]: |^flake: |^[\w./-]+\.go:\d+: +(?!\S.*\([\w-]+\)$)/,
  /^(?:ERROR|Error|error|FATAL|FAIL|Failure|E):\s+|^E {3,}|^[*X✗×❌│|-] +|^##\[error\]|^::error[^:]*::|^\{ ?(?:failed )?(?=\[FAILED)/,
  /^[A-Z][a-z]{2} [ \d]\d [\d:.]+(?:: | (?:- \S+ +)?[IWE] )|^\(dbg\) |^npm (?:ERR!|error) /,
  /^Error Trace:(?: +\S+:\d+)+ +(?=Error:)|^> (?=\S)|^\d+\.\d{3} (?=[A-Za-z])/,
);
const BYTES = /\[((?:\d{1,3} ){15,}\d{1,3})\]/g;
const SPELLS_WORDS = /[a-z]{3} [a-z]{2,} [a-z]{3}/;
const MAX_LEADS = 4;
/** What Go's `Printf` adds for arguments that its format has no place for. */
const EXTRA_ARGUMENTS = /%!\(EXTRA [^()]*\)/g;
/** Gomega's note of a value's type and address. */
const TYPE_TAG =
  /(?<![\w<])<(?:[*[]|(?:u?int\d*|float\d+|bool|string|map|[a-z]\w*\.[A-Z]\w*)\b)[^<>]{0,200}>(?:: ?|$)/g;
const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const ERROR_FIELD = new RegExp(String.raw`(?:^|\s)"?(?:err|error)"?=${QUOTED}`);
const RECORD_WORDS = ["stderr", "msg|[Mm]essage|detail"].map((keys) => new RegExp(`"(?:${keys})": ?${QUOTED}`));
const STRUCTURED = new RegExp(String.raw`^(?:${QUOTED}(?= [\w"]+=|$)|(.*?)(?= "?[\w.]+"?=["{[]))`);
/** Harnesses that hand on an inner error behind their own account of where it happened. */
const HANDED_ON =
  /^could not run steps: (?:step \S+ failed: )?|^Something went wrong: |^\(combined from similar events\): /;

/** A line as a person would quote it: without its header, its source location, its marks and its fields. */
export function plainWords(line: string): string {
  let text = withBytesAsText(line.trim());
  for (let leads = 0; leads < MAX_LEADS; leads++) {
    const parsed = parseLine(text);
    const message = parsed.opens === null ? parsed.message : withoutFields(parsed.message);
    const bare = message.trim().replace(LEAD, "").replace(HANDED_ON, "");
    if (bare === text) break;
    text = bare;
  }
  return withoutRecord(text).replace(TYPE_TAG, "").replace(EXTRA_ARGUMENTS, "").replace(/\s+/g, " ").trim();
}

/** Go prints a slice of bytes as numbers, though they spell an error. */
export function withBytesAsText(text: string): string {
  return text.replace(BYTES, (list, numbers: string) => {
    const spelled = Buffer.from(numbers.split(" ").map(Number)).toString();
    return SPELLS_WORDS.test(spelled) ? spelled.replace(/\p{Cc}+/gu, " ").trim() : list;
  });
}

/** A structured message's own words and its error. */
export function withoutFields(message: string): string {
  const error = ERROR_FIELD.exec(message)?.[1];
  const [, quoted, bare] = STRUCTURED.exec(message) ?? [];
  if (error === undefined && quoted === undefined) return message;
  const words = quoted ?? bare ?? "";
  const parts = [words === "Unhandled Error" ? "" : words, error];
  return unescaped(parts.filter(Boolean).join(": "));
}

/** Ansible and HTTP clients end a line with a whole JSON object, of which one field has the words. */
function withoutRecord(text: string): string {
  const start = text.endsWith("}") ? text.indexOf('{"') : -1;
  if (start < 0) return text;
  if (SPECIFIC.test(text.slice(0, start))) return text.slice(0, start).replace(/[:\s]+$/, "");
  const words = RECORD_WORDS.map((field) => field.exec(text.slice(start))?.[1]).find(Boolean);
  return words ? text.slice(0, start).replace(/ ?=> $/, " ") + unescaped(words) : text;
}

export function unescaped(text: string): string {
  return text.replace(/\\+[nt]/g, " ").replace(/\\+"/g, '"');
}
