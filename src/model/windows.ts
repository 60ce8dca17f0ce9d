import type { TimeWindow } from "./entry";

/** The shortest window that holds all of the times. */
export function windowAround(times: Iterable<number | null | undefined>): TimeWindow | null {
  let from = Infinity;
  let to = -Infinity;
  for (const time of times) {
    if (time === null || time === undefined) continue;
    if (time < from) from = time;
    if (time > to) to = time;
  }
  return from <= to ? { from, to } : null;
}

export function holds(window: TimeWindow, time: number): boolean {
  return time >= window.from && time <= window.to;
}

export function overlap(a: TimeWindow, b: TimeWindow): boolean {
  return a.from <= b.to && b.from <= a.to;
}
