import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../indexing/runIndex";
import { stripAnsi } from "../log/ansi";
import type { Evidence, Place } from "../model/answers";
import type { Mark } from "../model/entry";
import { isoTime } from "../model/format";
import { keyOfPlace } from "../model/places";

/** Answers cross threads and reach terminals, so one huge line must not make them huge. */
const MAX_TEXT_LENGTH = 20_000;

export function placeOf(entry: Mark & { text: string }): Place {
  return { file: entry.file, line: entry.line, time: isoTime(entry.time), text: entry.text.slice(0, MAX_TEXT_LENGTH) };
}

export function placeAt(index: RunIndex, mark: Mark): Place {
  return placeOf({
    ...mark,
    text: stripAnsi(index.lines(mark.file, mark.line, mark.line)[0]?.slice(0, 2 * MAX_TEXT_LENGTH) ?? ""),
  });
}

export function evidenceAt(index: RunIndex, mark: Mark, signature: string | null, why: string): Evidence {
  return { ...placeAt(index, mark), signature, why };
}

/** Keeps the first reason given for each line. */
export function withoutRepeats(evidence: readonly Evidence[]): Evidence[] {
  return uniqBy(evidence, keyOfPlace);
}

/** Puts what has no time first. */
export function byTime(a: Mark, b: Mark): number {
  return (a.time ?? 0) - (b.time ?? 0);
}
