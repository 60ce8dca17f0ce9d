import type { Stamp } from "../model/entry";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const LEAP_YEAR = 2000;
const ZERO = 0x30;

/** Sources of regular expressions without groups, for the formats to build their headers from. */
export const MONTH = `(?:${MONTHS.join("|")})`;
export const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const ZONE = String.raw`Z|[+-]\d\d(?::?\d\d)?| [+-]\d{4}(?: [A-Z]{3,5}\b| [+-]\d{2,4}\b)?| (?:UTC|GMT)\b`;
export const DATE_TIME = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${TIME}(?:${ZONE})?`;

const DATE_TIME_PARTS = new RegExp(
  String.raw`^(\d{4})[-/](\d\d)[-/](\d\d)[T ](${TIME})(?:(Z| UTC| GMT)| ?([+-])(\d\d):?(\d\d)?)?`,
);

/** Reads RFC 3339 and its looser relatives, such as `2026/01/02 15:04:05` and Go's `... +0000 UTC`. */
export function dateTimeStamp(text: string): Stamp | null {
  const [, year, month, day, time, utc, sign, zoneHours, zoneMinutes = "0"] = DATE_TIME_PARTS.exec(text) ?? [];
  const wall = time === undefined ? null : zonelessStamp(Number(year), Number(month), Number(day), time);
  if (!wall || (!utc && !sign)) return wall;
  const offsetMinutes = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return { clock: "absolute", ms: wall.ms - offsetMinutes * 60_000 };
}

/** `month` counts from 1, and `time` matches `TIME`. Go's zero time, in the year 1, is no time. */
export function zonelessStamp(year: number, month: number, day: number, time: string): Stamp | null {
  const ms = wallClock(year, month, day, time);
  return ms === null ? null : { clock: "zoneless", ms };
}

export function yearlessStamp(month: number, day: number, time: string): Stamp | null {
  const ms = wallClock(LEAP_YEAR, month, day, time);
  return ms === null ? null : { clock: "yearless", ms };
}

/** Programs count in seconds, or in thousandths, millionths or billionths of one. The magnitude tells which. */
export function epochStamp(count: number): Stamp | null {
  if (!(count >= 1e8 && count < 1e20)) return null;
  const microseconds = count < 1e11 ? count * 1e6 : count < 1e14 ? count * 1e3 : count < 1e17 ? count : count / 1e3;
  return { clock: "absolute", ms: Math.floor(Math.round(microseconds) / 1000) };
}

export function bootStamp(seconds: string): Stamp {
  return { clock: "boot", ms: Math.floor(Math.round(Number(seconds) * 1e6) / 1000) };
}

export function monthNumber(name: string): number {
  return MONTHS.indexOf(name) + 1;
}

function wallClock(year: number, month: number, day: number, time: string): number | null {
  const digit = (at: number): number => (at < time.length ? time.charCodeAt(at) - ZERO : 0);
  const hour = digit(0) * 10 + digit(1);
  const minute = digit(3) * 10 + digit(4);
  const second = digit(6) * 10 + digit(7);
  if (year < 1970 || month < 1 || month > 12 || day < 1 || day > 31 || hour > 23 || minute > 59 || second > 60) {
    return null;
  }
  return Date.UTC(year, month - 1, day, hour, minute, second, digit(9) * 100 + digit(10) * 10 + digit(11));
}
