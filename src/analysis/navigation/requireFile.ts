import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import { baseName } from "../../model/places";

/** The file, or an error that says why the run does not have it. */
export function requireFile(index: RunIndex, path: string): IndexedFile {
  const file = index.file(path);
  if (file) return file;
  const skipped = index.skipped.find((candidate) => candidate.file === path);
  if (skipped) throw new Error(`${path} was skipped: ${skipped.reason}`);
  if (!index.complete) throw new Error(`${path} has not been scanned yet. Try again in a moment.`);
  const name = baseName(path);
  const namesakes = index.files.map((other) => other.path).filter((other) => baseName(other) === name);
  const advice =
    namesakes.length > 0 ? `Did you mean ${namesakes.slice(0, 3).join(" or ")}?` : "Paths are relative to its folder.";
  throw new Error(`The run has no file ${path}. ${advice}`);
}
