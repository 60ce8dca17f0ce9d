import { readdir } from "node:fs/promises";
import path from "node:path";
import { compareText } from "../model/collections";
import { isProwFile } from "./root";

/** A copy of a bucket has its runs at `pr-logs/pull/<repo>/<number>/<job>/<id>`. */
const DEEPEST = 7;
const MOST_FOLDERS = 2000;
const NEVER_HOLDS_RUNS = /^(_?artifacts|node_modules|__MACOSX|\..*)$/;

/** The Prow runs that lie side by side in a folder, in order of path. A folder that is itself a run holds none. */
export async function findRunsIn(folder: string): Promise<string[]> {
  const runs: string[] = [];
  const queue = [{ folder, depth: 0 }];
  for (const [visited, { folder, depth }] of queue.entries()) {
    if (visited === MOST_FOLDERS) break;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const names = entries.map(({ name }) => name.replace(/\.gz$/, ""));
    if (names.some(isProwFile)) {
      if (depth > 0 && !isStep(folder, names)) runs.push(folder);
    } else if (depth < DEEPEST) {
      const inner = entries.filter((entry) => !entry.isFile() && !NEVER_HOLDS_RUNS.test(entry.name));
      queue.push(...inner.map(({ name }) => ({ folder: path.join(folder, name), depth: depth + 1 })));
    }
  }
  return runs.sort(compareText);
}

/** A step of a run has a build log and a result too, but no build id, and Prow records no start for it. */
function isStep(folder: string, names: string[]): boolean {
  if (names.includes("started.json") || names.includes("prowjob.json") || /^\d+$/.test(path.basename(folder))) {
    return false;
  }
  return names.includes("finished.json") || folder.split(path.sep).some((name) => /^_?artifacts$/.test(name));
}
