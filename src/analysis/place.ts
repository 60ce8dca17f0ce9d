import type { RunIndex } from "../indexing/runIndex";
import { stripAnsi } from "../log/ansi";
import type { Evidence, Place } from "../model/answers";
import type { Mark } from "../model/entry";

/** Answers cross threads and reach terminals, so one huge line must not make them huge. */
const MAX_TEXT_LENGTH = 20_000;

export function placeOf(entry: Mark & { text: string }): Place {
  return { file: entry.file, line: entry.line, time: isoTime(entry.time), text: entry.text.slice(0, MAX_TEXT_LENGTH) };
}

export function placeAt(index: RunIndex, mark: Mark): Place {
  return placeOf({ ...mark, text: stripAnsi(index.lines(mark.file, mark.line, mark.line)[0] ?? "") });
}

export function evidenceAt(index: RunIndex, mark: Mark, signature: string | null, why: string): Evidence {
  return { ...placeAt(index, mark), signature, why };
}

export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

export function keyOfPlace({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}
