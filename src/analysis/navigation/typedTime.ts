import { settle } from "../../log/clock";
import { dateTimeStamp, MONTH, monthNumber } from "../../log/stamps";
import type { TimeWindow } from "../../model/entry";

const DAY_MS = 24 * 60 * 60 * 1000;
const CLOCK = /(?<!\d)(\d\d?):(\d\d)(:\d\d)?([.,]\d+)?\s*(Z|UTC|[+-]\d\d:?\d\d)?/i;
/** RFC 3339 and Go's logger, the journal, klog, and Ginkgo. */
const DATES = [
  /(?<year>\d{4})[-/](?<month>\d\d)[-/](?<day>\d\d)T?$/i,
  new RegExp(`(?<month>${MONTH}) +(?<day>\\d\\d?)$`),
  /^[IWEF]?(?<month>\d\d)(?<day>\d\d)$/,
  /(?<month>\d\d)\/(?<day>\d\d)\/(?<year>\d\d)$/,
];

/**
 * Reads a time as a person types it or copies it from a log, in UTC unless it says otherwise. What it leaves out is
 * whatever falls nearest to `near`. It stands for a span: `08:30` is a whole minute.
 */
export function readTypedTime(typed: string, near: number): TimeWindow {
  const clock = CLOCK.exec(typed);
  const [, hours = "", minutes, seconds, fraction = "", zone = "Z"] = clock ?? [];
  const before = typed.slice(0, clock?.index).replace(/^[\s"'[]+|\s+$/g, "");
  const date = DATES.map((pattern) => pattern.exec(before)?.groups).find(Boolean);
  const { year = "2000", month = "1", day = "1" } = date ?? {};
  const twoDigits = (part: string | number): string => String(part).padStart(2, "0");
  const stamp = dateTimeStamp(
    `${year.padStart(4, "20")}-${twoDigits(monthNumber(month) || month)}-${twoDigits(day)}T${twoDigits(hours)}:${minutes}` +
      `${seconds ?? ":00"}${fraction.slice(0, 10)}${/\d/.test(zone) ? zone : "Z"}`,
  );
  if (!stamp || (before !== "" && !date))
    throw new Error(`"${typed}" is not a time. Write it like 12:03:44, or copy one from the log.`);

  let from = stamp.ms;
  if (!date) from += Math.round((near - from) / DAY_MS) * DAY_MS;
  else if (!date.year)
    from = settle({ clock: "yearless", ms: from }, { reference: near, zoneOffsetMs: 0, bootTime: null }) ?? from;
  return { from, to: from + (fraction ? 0 : seconds ? 999 : 59_999) };
}
