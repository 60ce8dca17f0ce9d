import { holdsEntries, type RunIndex } from "../../indexing/runIndex";
import { textBytes } from "./textBytes";

/** The episodes of a larger run would fill the memory, so they are left until a question touches them. */
const MAX_BYTES = 1.5e9;

/** Has the pool read, a file at each step, what the first hover or lens there would wait for. No answer changes. */
export async function* readAhead(index: RunIndex): AsyncGenerator {
  if (textBytes(index) > MAX_BYTES) return;
  for (const { path } of index.files.filter(holdsEntries)) yield await index.readEpisodes({ files: [path] });
}
