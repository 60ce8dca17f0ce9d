import { compareText, compareTimes } from "./collections";
import type { LineRef, Mark } from "./entry";
import { clockTime, formatClock } from "./format";

const SECOND_MS = 1000;

/** `file:line`, which both names a line and tells it from all others. */
export function keyOfPlace({ file, line }: LineRef): string {
  return `${file}:${line}`;
}

export function isSamePlace(a: LineRef, b: LineRef | null | undefined): boolean {
  return a.file === b?.file && a.line === b.line;
}

/** In order of time, with what has none last, and then by file and line. */
export function compareMarks(a: Mark, b: Mark): number {
  return compareTimes(a.time, b.time) || compareText(a.file, b.file) || a.line - b.line;
}

/** Whether a line states its time only to the second, as objects and events do. */
function isWholeSecond(time: number, text: string): boolean {
  return time % SECOND_MS === 0 && !/\d[.,]000/.test(text);
}

/** The clock of a line's ISO 8601 time, with no more digits than the line states. */
export function statedClock(time: string, text: string): string {
  return isWholeSecond(Date.parse(time), text) ? clockTime(Date.parse(time)) : formatClock(time);
}

/** A time cut to the second sorts at the end of that second, or an effect would come before its cause. */
export function sortingTime({ time, text }: { time: number | null; text: string }): number {
  if (time === null) return Number.MAX_SAFE_INTEGER;
  return isWholeSecond(time, text) ? time + SECOND_MS - 0.5 : time;
}

/** What follows the last `/` of a path in a run or a bucket, or of a namespaced name. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Empty for a path with no `/`. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** An editor that shows a line also shows about this many above it. */
const LINES_IN_SIGHT = 10;

/** Whether a failure's reason is out of sight of the line that states the failure, and not part of its message. */
export function isFarFrom(reason: LineRef, at: LineRef): boolean {
  return reason.file !== at.file || at.line - reason.line > LINES_IN_SIGHT;
}

export const ARCHIVE_NAME = /\.(zip|tgz|tar|tar\.gz)$/i;
