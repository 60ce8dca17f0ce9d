import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { TimeWindow } from "../../model/entry";
import type { WindowTarget } from "../../model/navigation";
import type { Pause } from "../pause";
import { compileMatcher, matchingLines } from "../search/matchingLines";
import { requireFile } from "./requireFile";

const DAY_MS = 24 * 60 * 60 * 1000;
const TYPED_TIME = /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?\s*(Z|[+-]\d\d:\d\d)?$/i;

/** The line of a file that a line number, a time or a text leads to. */
export async function locate(index: RunIndex, path: string, target: WindowTarget, pause: Pause): Promise<number> {
  const file = requireFile(index, path);
  if ("line" in target) return Math.max(1, Math.min(target.line, file.lines));
  if ("match" in target) return nextMatch(file, target.match, target.afterLine, pause);
  const mark = file.window && index.markAt(path, resolveTime(target.time, file.window));
  if (!mark) throw new Error(`No line of ${path} has a time.`);
  return mark.line;
}

/** Reads a time as a person types it, in UTC unless it says otherwise. A bare clock falls on the day that fits best. */
function resolveTime(typed: number | string, span: TimeWindow): number {
  if (typeof typed === "number") return typed;
  const [, date, hours = "", minutes, seconds = "", zone = "Z"] = TYPED_TIME.exec(typed.trim()) ?? [];
  const time = Date.parse(
    `${date ?? "1970-01-01"}T${hours.padStart(2, "0")}:${minutes}${seconds}${zone.toUpperCase()}`,
  );
  if (minutes === undefined || Number.isNaN(time)) {
    throw new Error(`"${typed}" is not a time. Write it like 12:03:44 or 2026-01-02T12:03:44Z.`);
  }
  if (date !== undefined) return time;
  const middle = (span.from + span.to) / 2;
  return time + Math.round((middle - time) / DAY_MS) * DAY_MS;
}

async function nextMatch(file: IndexedFile, text: string, afterLine: number, pause: Pause): Promise<number> {
  let first: number | undefined;
  for await (const { line } of matchingLines(file.textPath, compileMatcher({ pattern: text }), pause)) {
    if (line > afterLine) return line;
    first ??= line;
  }
  if (first === undefined) throw new Error(`No line of ${file.path} holds "${text}".`);
  return first;
}
