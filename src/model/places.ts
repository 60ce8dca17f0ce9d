import type { LineRef } from "./entry";

/** `file:line`, which both names a line and tells it from all others. */
export function keyOfPlace({ file, line }: LineRef): string {
  return `${file}:${line}`;
}

export function isSamePlace(a: LineRef, b: LineRef | null | undefined): boolean {
  return a.file === b?.file && a.line === b.line;
}

/** What follows the last `/` of a path in a run or a bucket, or of a namespaced name. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
