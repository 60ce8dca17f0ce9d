import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { TimeWindow } from "../../model/entry";
import type { WindowTarget } from "../../model/navigation";
import { baseName } from "../../model/places";
import { overlap } from "../../model/windows";
import type { Pause } from "../pause";
import { compileMatcher, matchingLines } from "../search/matchingLines";
import { requireFile } from "./requireFile";
import { readTypedTime } from "./typedTime";

/** The line of a file that a line number, a time or a text leads to. */
export async function locate(index: RunIndex, path: string, target: WindowTarget, pause: Pause): Promise<number> {
  const file = requireFile(index, path);
  if ("line" in target) return Math.max(1, Math.min(target.line, file.lines));
  if ("match" in target) return nextMatch(file, target.match, target.afterLine, pause);
  const mark = file.window && index.markAt(path, resolveTime(target.time, path, file.window));
  if (!mark) throw new Error(`No line of ${path} has a time.`);
  return mark.line;
}

/** A typed time outside the log is refused, since its first or last line would pass for that moment. */
function resolveTime(typed: number | string, path: string, span: TimeWindow): number {
  if (typeof typed === "number") return typed;
  const meant = readTypedTime(typed, (span.from + span.to) / 2);
  if (overlap(meant, span)) return meant.from;
  const [asked, from, to] = [meant.from, span.from, span.to].map((time) =>
    new Date(time).toISOString().slice(0, 19).replace("T", " "),
  );
  throw new Error(`${asked} is outside ${baseName(path)}, which runs from ${from} to ${to} UTC.`);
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
