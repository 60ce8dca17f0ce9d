import type { Level } from "./entry";

export function isError(level: Level | null): boolean {
  return level === "error" || level === "fatal";
}

/** A warning or worse. */
export function isProblem(level: Level | null): boolean {
  return level === "warning" || isError(level);
}

const SEVERITY: Record<Level, number> = { debug: 0, info: 1, warning: 2, error: 3, fatal: 4 };

/** An entry without a level counts as info. Any level is at least none. */
export function isAtLeast(level: Level | null, least: Level | undefined): boolean {
  return least === undefined || SEVERITY[level ?? "info"] >= SEVERITY[least];
}
