// What the editor and the library need to tell names apart, without the readers of a run's files.
import type { RunFile } from "../model/run";

export { withoutLabels } from "../failures/names";

export async function templateOf(message: string): Promise<string> {
  return (await import("./peek")).templateOf(message);
}

export async function describePaths(files: { path: string; size: number }[]): Promise<RunFile[]> {
  return (await import("./peek")).describePaths(files);
}
