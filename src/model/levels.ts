import type { Level } from "./entry";

export function isError(level: Level | null): boolean {
  return level === "error" || level === "fatal";
}

/** A warning or worse. */
export function isProblem(level: Level | null): boolean {
  return level === "warning" || isError(level);
}
