// What the editor and the library need to tell names apart, without the readers of a run's files.
import type { RunFile } from "../model/run";
import { describeFiles } from "../run/layout/describe";

export { withoutLabels } from "../failures/names";
export { templateOf } from "../log/template";

/** The node and component that each path tells, for a run that is not on disk. */
export function describePaths(files: { path: string; size: number }[]): RunFile[] {
  const stored = files.map(({ path, size }) => ({ path, size, modified: 0 }));
  return describeFiles(stored, []);
}
