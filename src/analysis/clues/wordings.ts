import type { RunIndex } from "../../indexing/runIndex";
import { entitiesIn } from "../../log/entities";
import { templateOf } from "../../log/template";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { memoize } from "../../model/memo";
import { valuesOf } from "../entities";
import { signatureOfEntry } from "../episodes";
import { entriesBetween } from "../runFiles";

/** One fault's different wordings come together, soon after its first line. */
const MAX_LINES_READ = 200;
const MAX_WORDINGS = 5;

/**
 * An episode folds every line of its signature. These are the first of each different wording, its own first included.
 */
export const wordingsOf = memoize((episode: Episode, index: RunIndex): Entry[] => {
  const { first, last, signature } = episode;
  const byWording = new Map<string, Entry>();
  const fromLine = index.entryAt(first.file, first.line)?.startLine ?? first.line;
  for (const entry of entriesBetween(index, first.file, fromLine, Math.min(last.line, fromLine + MAX_LINES_READ))) {
    if (byWording.size === MAX_WORDINGS) break;
    const wording = entry.source ?? templateOf(entry.message);
    if (byWording.has(wording) || signatureOfEntry(index, entry)?.id !== signature) continue;
    const [original = entry] = byWording.values();
    if (subjectOf(entry) === subjectOf(original)) byWording.set(wording, entry);
  }
  return [...byWording.values()];
});

function subjectOf({ message }: Entry): string | undefined {
  return valuesOf(entitiesIn(message), "pod", "node")[0];
}
