import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { memoize } from "../memo";
import { entitiesIn } from "../../log/entities";

/** One fault's different wordings come together, soon after its first line. */
const MAX_LINES_READ = 200;
const MAX_WORDINGS = 5;

/** An episode folds every line of its signature. These are the first of each different wording, its own first included. */
export const wordingsOf = memoize((episode: Episode, index: RunIndex): Entry[] => {
  const { first, last, signature } = episode;
  const byWording = new Map<string, Entry>();
  const fromLine = index.entryAt(first.file, first.line)?.startLine ?? first.line;
  for (const entry of index.entries(first.file, { fromLine })) {
    if (entry.startLine > Math.min(last.line, fromLine + MAX_LINES_READ) || byWording.size === MAX_WORDINGS) break;
    const wording = entry.source ?? templateOf(entry.message);
    if (byWording.has(wording) || index.catalogue.match(entry.message, entry.component)?.signature.id !== signature)
      continue;
    const [original = entry] = byWording.values();
    if (subjectOf(entry) === subjectOf(original)) byWording.set(wording, entry);
  }
  return [...byWording.values()];
});

function subjectOf({ message }: Entry): string | undefined {
  return entitiesIn(message).find(({ kind }) => kind === "pod" || kind === "node")?.value;
}
