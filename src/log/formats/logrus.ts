import { levelNamed } from "../levels";
import { dateTimeStamp } from "../stamps";
import { headerFormat, type Layer } from "./layer";

const OPENING = /^\s*(?=(?:time|ts|t|level|lvl)=)/;
const KEY = /([\w.-]+)=/y;
const QUOTE_OR_ESCAPE = /\\.|"/g;
const HEADER_KEYS = new Map<string, keyof Header>([
  ["time", "time"],
  ["ts", "time"],
  ["t", "time"],
  ["level", "level"],
  ["lvl", "level"],
  ["msg", "message"],
  ["caller", "source"],
  ["source", "source"],
]);

type Header = Partial<Record<"time" | "level" | "message" | "source", string>>;

/**
 * `time="2026-01-02T15:04:05Z" level=info msg="text" key=value`, also from slog and go-kit, whose keys come in any
 * order. Its message is `text key=value`, as in every other format.
 */
export function logfmt(text: string): Layer | null {
  const header: Header = {};
  const others: string[] = [];
  let at = OPENING.exec(text)?.[0].length;
  if (at === undefined) return null;
  while (header.level === undefined || header.message === undefined) {
    KEY.lastIndex = at;
    const key = KEY.exec(text)?.[1];
    if (key === undefined) break;
    const end = endOfValue(text, KEY.lastIndex);
    const part = HEADER_KEYS.get(key);
    if (part) header[part] = unquoted(text.slice(KEY.lastIndex, end));
    else others.push(text.slice(at, end));
    at = text[end] === " " ? end + 1 : end;
  }
  const stamp = dateTimeStamp(header.time ?? "");
  const level = levelNamed(header.level ?? "");
  if (!stamp && !level) return null;
  const rest = [header.message, ...others, text.slice(at)].filter(Boolean).join(" ");
  return { role: "record", rest, stamp, level, source: header.source };
}

/** `INFO[2026-01-02T15:04:05Z] ` from ci-operator, or `ERRO[0016] ` with the seconds since the program started. */
export const logrusTerminal = headerFormat(
  String.raw`\s*(TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI)\[([^\]]{1,40})\] ?`,
  (rest, level, time) => ({ role: "header", rest, stamp: dateTimeStamp(time), level: levelNamed(level) }),
);

/** A value that was cut off ends with the line. */
function endOfValue(text: string, start: number): number {
  if (text[start] !== '"') {
    const space = text.indexOf(" ", start);
    return space < 0 ? text.length : space;
  }
  QUOTE_OR_ESCAPE.lastIndex = start + 1;
  for (let match = QUOTE_OR_ESCAPE.exec(text); match; match = QUOTE_OR_ESCAPE.exec(text)) {
    if (match[0] === '"') return match.index + 1;
  }
  return text.length;
}

/** An escaped line end stays escaped, so that one line is one line of message. */
function unquoted(value: string): string {
  return value.startsWith('"') ? value.replace(/\\(["\\])|"/g, "$1") : value;
}
