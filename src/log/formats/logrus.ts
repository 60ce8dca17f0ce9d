import { levelNamed } from "../levels";
import { DATE_TIME, dateTimeStamp } from "../stamps";
import { headerFormat } from "./layer";

const MESSAGE_KEY = "msg=";
const QUOTE_OR_ESCAPE = /\\.|"/g;
const ESCAPED = new Map([
  ['\\"', '"'],
  ["\\\\", "\\"],
]);

/** `time="2026-01-02T15:04:05Z" level=info msg="text" key=value`, also from slog and go-kit. */
export const logfmt = headerFormat(
  String.raw`\s*(?:(?:time|ts|t)="?(${DATE_TIME})"? )?(?:(?:caller|source)=(\S+) )?(?:level|lvl)=([A-Za-z]+)(?: |$)` +
    String.raw`(?:ts=(${DATE_TIME}) )?(?:(?:caller|source)=(\S+:\d+) )?`,
  (rest, time, source, level, laterTime, laterSource) => ({
    role: "record",
    rest: withBareMessage(rest),
    stamp: dateTimeStamp(time || laterTime),
    level: levelNamed(level),
    source: source || laterSource,
  }),
);

/** `INFO[2026-01-02T15:04:05Z] ` from ci-operator, or `ERRO[0016] ` with the seconds since the program started. */
export const logrusTerminal = headerFormat(
  String.raw`\s*(TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI)\[([^\]]{1,40})\] ?`,
  (rest, level, time) => ({ role: "header", rest, stamp: dateTimeStamp(time), level: levelNamed(level) }),
);

/** Turns `msg="text" key=value` into `text key=value`, so that a message reads the same in every format. */
function withBareMessage(fields: string): string {
  if (!fields.startsWith(MESSAGE_KEY)) return fields;
  if (fields[MESSAGE_KEY.length] !== '"') return fields.slice(MESSAGE_KEY.length);
  const text = fields.slice(MESSAGE_KEY.length + 1);
  const end = closingQuote(text);
  return text.slice(0, end).replace(/\\./g, (escape) => ESCAPED.get(escape) ?? escape) + text.slice(end + 1);
}

function closingQuote(text: string): number {
  for (const match of text.matchAll(QUOTE_OR_ESCAPE)) {
    if (match[0] === '"') return match.index;
  }
  return text.length;
}
