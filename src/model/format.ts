import type { Confidence } from "./answers";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

/** "340 ms", "2.5 s", "47 s", "3 min 5 s", "2 h 10 min". The sign is dropped: the caller says before or after. */
export function formatDuration(ms: number): string {
  const length = Math.round(Math.abs(ms));
  if (length < SECOND) return `${length} ms`;
  if (length < 10 * SECOND) return `${Math.round(length / 100) / 10} s`;
  const seconds = Math.round(length / SECOND);
  if (seconds < 60) return `${seconds} s`;
  if (seconds * SECOND < HOUR) return inTwoUnits(seconds, 60, "min", "s");
  const minutes = Math.round(length / MINUTE);
  if (minutes * MINUTE < DAY) return inTwoUnits(minutes, 60, "h", "min");
  return inTwoUnits(Math.round(length / HOUR), 24, "d", "h");
}

/** "512 B", "1.5 KiB", "230 MiB". */
export function formatBytes(bytes: number): string {
  let value = bytes;
  let unit = 0;
  for (; Math.round(value) >= 1024 && unit < BYTE_UNITS.length - 1; unit++) value /= 1024;
  return `${value < 10 ? Math.round(value * 10) / 10 : Math.round(value)} ${BYTE_UNITS[unit]}`;
}

/** "1 file", "12,400 files". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? singular : plural}`;
}

/** The clock part of an ISO 8601 time, such as "20:49:58.100". It stays in UTC, as the logs are. */
export function formatClock(isoTime: string): string {
  return isoTime.slice(11, 23);
}

/** "20:49:58" in UTC, from epoch milliseconds. */
export function clockTime(time: number): string {
  return new Date(time).toISOString().slice(11, 19);
}

export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/** "2026-01-06 04:00 UTC", from epoch milliseconds. */
export function formatMinute(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** "18 of 30 runs (60%)". */
export function formatRate({ bad, counted }: { bad: number; counted: number }): string {
  return `${bad} of ${formatCount(counted, "run")} (${Math.round((100 * bad) / Math.max(1, counted))}%)`;
}

/** A full commit id as people quote it. Any other text stays as it is. */
export function shortCommit(text: string): string {
  return text.replace(/^([\da-f]{10})[\da-f]{30}$/, "$1");
}

/** Cuts text to a length, ellipsis included, without splitting a character. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** What to tell a person of something thrown, on one line. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, " ").trim();
}

function inTwoUnits(count: number, perLarge: number, large: string, small: string): string {
  const whole = `${Math.floor(count / perLarge)} ${large}`;
  return count % perLarge === 0 ? whole : `${whole} ${count % perLarge} ${small}`;
}

export function causeHeading(confidence: Confidence): string {
  return confidence === "low" ? "Possible cause" : "Likely cause";
}
