import { readEntries } from "../../log/entries";
import type { RawEntry } from "../../model/entry";
import type { RunFile } from "../../model/run";
import { causeOf } from "../../run/errors";
import type { Shelf } from "../cache/pack";
import type { PartDetail, PartJob, PartSummary, ShapedEntry } from "../facts";
import type { Kernel } from "../kernel/kernel";
import type { Catalogue } from "../../signatures/catalogue";
import { lineIn, MAX_LINE_BYTES, NEWLINE } from "../read/lineReader";

/** A part that has been scanned, as any thread can read it. */
export interface StoredPart extends Pick<PartSummary, "writers" | "notable"> {
  job: PartJob;
  shelf: Shelf;
}

/** What a thread answers with. */
export interface Means {
  catalogue: Catalogue;
  kernel: Kernel;
  read<Section extends keyof PartDetail>(part: StoredPart, section: Section): PartDetail[Section];
}

export function keyOfPart({ shelf }: Pick<StoredPart, "shelf">): string {
  return `${shelf.pack} ${shelf.slot}`;
}

export function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** The entries of a piece of a dump, in line order. Most are never asked for, so none is decoded before. */
export interface StoredObjects {
  length: number;
  objectAt(at: number): ShapedEntry;
}

export function storedObjectsIn(section: Uint8Array): StoredObjects {
  const bytes = asBuffer(section);
  const starts = [0];
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, end + 1)) starts.push(end + 1);
  return { length: starts.length - 1, objectAt: (at) => objectIn(bytes.toString("utf8", starts[at], starts[at + 1])) };
}

export function objectIn(json: string): ShapedEntry {
  return JSON.parse(json) as ShapedEntry;
}

/** Parses the bytes of one entry of a log. */
export function entryIn(bytes: Buffer, { job }: StoredPart): RawEntry | undefined {
  const lines: string[] = [];
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    if (end < 0) end = bytes.length;
    lines.push(lineIn(bytes, start, Math.min(end, start + MAX_LINE_BYTES)));
  }
  const [entry] = readEntries(lines, 1, job.survey.prefix);
  return entry;
}

export function unreadable({ path }: RunFile, error: unknown): Error {
  return new Error(`${path} can no longer be read: ${causeOf(error)}. Refresh or reopen the run.`, { cause: error });
}
