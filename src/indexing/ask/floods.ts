import { groupBy } from "../../model/collections";
import type { ShapeId } from "../../model/entry";

/** A loop that logs at every turn. No step of a pod's life is repeated this often and this fast. */
const FLOOD = { lines: 100, mostMsApart: 1000 };
/** Enough to show that it repeats. The run's counts and episodes have the rest. */
const KEPT_AT_EACH_END = 3;

interface Lines {
  shapeAt(offset: number): ShapeId | undefined;
  timeAt(offset: number): number | null;
}

export function mayHoldFlood(offsets: readonly number[] | undefined): offsets is number[] {
  return (offsets?.length ?? 0) > FLOOD.lines;
}

/** Takes the middle out of each flood among some lines. `skipped` learns how many followed the line before the gap. */
export function withoutFloods(offsets: readonly number[], lines: Lines, skipped: Map<number, number>): number[] {
  const kept = [...groupBy(offsets, lines.shapeAt).values()].flatMap((alike) => {
    if (!mayHoldFlood(alike)) return alike;
    const [head, tail] = [alike.slice(0, KEPT_AT_EACH_END), alike.slice(-KEPT_AT_EACH_END)];
    const spanMs = (lines.timeAt(tail.at(-1) ?? 0) ?? NaN) - (lines.timeAt(head[0] ?? 0) ?? NaN);
    if (!(spanMs < alike.length * FLOOD.mostMsApart)) return alike;
    skipped.set(head.at(-1) ?? 0, alike.length - 2 * KEPT_AT_EACH_END);
    return [...head, ...tail];
  });
  return kept.sort((a, b) => a - b);
}
