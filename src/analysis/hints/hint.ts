import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence, Explained, Hint } from "../../model/answers";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isoTime } from "../../model/format";
import { isProblem } from "../../model/levels";
import type { Role } from "../../model/signature";
import { attemptAt } from "../attempts";
import { roleInRun } from "../clues/startup";
import { entitiesOf } from "../entities";
import { episodeHolding, signatureOfEntry } from "../episodes";
import { adviceFor } from "../facts/advice";
import { isRelatedKnown, related } from "../related/related";
import { entriesBetween } from "../runFiles";
import { asFailure, failedOn } from "./failedOn";
import { factsInRun } from "./inThisRun";
import { textBytes } from "./textBytes";

const RELATED_IN_HOVER = 4;
/** In a run up to this size, the search for related events is short enough for a hover. */
const QUICK_SEARCH_BYTES = 16 << 20;

/** What a hover says. Null on a line that is no error and that no signature knows. */
export async function hintAt(index: RunIndex, file: string, line: number): Promise<Hint | null> {
  const entry = index.entryAt(file, line);
  if (!entry) return null;
  const explained = explain(index, entry);
  const failed = attemptAt(index, file, line) !== undefined;
  if (!explained.signature && !isProblem(entry.level) && !failed) return null;
  const ofFile = await index.readEpisodes({ files: [file] });
  const role = roleOfEntry(index, entry, ofFile);
  return {
    ...explained,
    signature: explained.signature && {
      ...explained.signature,
      role: role ?? explained.signature.role,
      next: adviceFor(index, explained.signature.next, { node: entry.node, pod: null }),
    },
    inThisRun: failed ? [] : await factsInRun(index, episodeHolding(index, entry, ofFile), role),
    related: role === "noise" ? [] : await relatedAtOnce(index, file, line),
  };
}

/** Each entry of a file with its signature's own role, as for a line that stands alone, unless a test failed on it. */
export function* explainFile(index: RunIndex, file: string): Iterable<Explained> {
  for (const entry of index.entries(file)) yield explain(index, entry);
}

/** The lines in a range that are harmless in this run. */
export async function harmlessLines(
  index: RunIndex,
  file: string,
  fromLine: number,
  toLine: number,
): Promise<number[]> {
  const ofFile = await index.readEpisodes({ files: [file] });
  const lines: number[] = [];
  for (const entry of entriesBetween(index, file, fromLine, toLine)) {
    if (roleOfEntry(index, entry, ofFile) !== "noise") continue;
    for (let line = Math.max(fromLine, entry.startLine); line <= Math.min(toLine, entry.endLine); line++)
      lines.push(line);
  }
  return lines;
}

/** `ofFile` holds the episodes of the entry's file. */
export function roleOfEntry(index: RunIndex, entry: Entry, ofFile: readonly Episode[]): Role | null {
  const signature = signatureOfEntry(index, entry);
  if (signature && failedOn(index, entry, signature)) return asFailure(signature).role;
  if (!signature?.harmlessAtStartup) return signature?.role ?? null;
  return roleInRun(index, episodeHolding(index, entry, ofFile), ofFile);
}

async function relatedAtOnce(index: RunIndex, file: string, line: number): Promise<Evidence[] | null> {
  const isQuick = isRelatedKnown(index, file, line) || textBytes(index) <= QUICK_SEARCH_BYTES;
  return isQuick ? (await related(index, file, line)).slice(0, RELATED_IN_HOVER) : null;
}

function explain(index: RunIndex, entry: Entry): Explained {
  const usual = signatureOfEntry(index, entry);
  const known = usual && failedOn(index, entry, usual) ? { ...usual, ...asFailure(usual) } : usual;
  return {
    line: entry.startLine,
    time: isoTime(entry.time),
    level: entry.level,
    message: entry.message,
    entities: entitiesOf(entry),
    signature: known
      ? {
          id: known.id,
          title: known.title,
          role: known.role,
          meaning: known.meaning,
          next: known.next,
          source: known.source,
        }
      : null,
  };
}
