import { DATE_TIME, dateTimeStamp, MONTH, monthNumber, TIME, yearlessStamp } from "../stamps";
import { type Format, headerFormat } from "./layer";

/** `2026-01-02T15:04:05.123456789Z stderr F `, as a container runtime stores a line. */
export const cri = headerFormat(`(${DATE_TIME}) (stdout|stderr) ([FP])(?: |$)`, (rest, time, stream, tag) => ({
  role: "carrier",
  rest,
  stamp: dateTimeStamp(time),
  stream,
  partial: tag === "P",
}));

/** A time before each line: `kubectl logs --timestamps`, must-gather, GitHub Actions, or Jenkins in brackets. */
export const datedPrefix = headerFormat(
  String.raw`(?:\[(${DATE_TIME})\]:?|(${DATE_TIME}):?)(?:[ \t]|$)`,
  (rest, bracketed, bare) => ({ role: "carrier", rest, stamp: dateTimeStamp(bracketed || bare) }),
);

/** A syslog date whose host and unit are missing. */
export const yearlessPrefix = headerFormat(String.raw`(${MONTH}) +(\d\d?) (${TIME}):? `, (rest, month, day, time) => ({
  role: "carrier",
  rest,
  stamp: yearlessStamp(monthNumber(month), Number(day), time),
}));

/** Prefixes with no usable time: a time of day, a `docker build` step, and `kubectl logs --prefix`. */
export const untimedPrefix = headerFormat(
  String.raw`(?:${TIME}(?: {1,2}|:(?: |$))|\[${TIME}\](?: |$)|#\d+ (?:\d+\.\d+ |(?=ERROR))|\[pod/[^\s\]]+\] )`,
  (rest) => ({ role: "carrier", rest }),
);

let lastPrefix: { source: string; format: Format } | undefined;

/** The format of a prefix that was worked out from a log. Lines come file by file, so the last one is kept. */
export function prefixFormat(source: string): Format {
  if (lastPrefix?.source !== source)
    lastPrefix = { source, format: headerFormat(`(?:${source})`, (rest) => ({ role: "carrier", rest })) };
  return lastPrefix.format;
}
