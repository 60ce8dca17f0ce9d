import type { RunIndex } from "../../indexing/runIndex";
import { clueOf } from "../clues/clue";
import { spreads } from "./inThisRun";
import { textBytes } from "./textBytes";

/** The pods of a larger run would fill the memory, so they are left until a question touches them. */
const MAX_BYTES_FOR_PODS = 1.5e9;

/** Works out, in short steps, what the first hover or lens in each file would otherwise wait for. No answer changes. */
export function* readAhead(index: RunIndex): Iterable<unknown> {
  for (const { path, duplicateOf } of index.files) if (duplicateOf === null) yield index.episodesIn(path);
  yield spreads(index);
  if (textBytes(index) > MAX_BYTES_FOR_PODS) return;
  yield* index.identity.readAhead();
  for (const episode of index.episodes()) yield clueOf(episode, index, index.episodesIn(episode.first.file)).pods;
}
