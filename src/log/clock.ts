import type { Stamp } from "../model/entry";

/** What a run knows that its lines leave out. */
export interface Clock {
  /** Any epoch time near the run, such as its start. */
  reference: number;
  /** How far the writer's wall clock is ahead of UTC. */
  zoneOffsetMs: number;
  /** When the machine started, as epoch time. */
  bootTime: number | null;
}

const HALF_YEAR_MS = 182 * 86_400_000;

/** Turns a stamp into epoch milliseconds. A missing year is the one that comes nearest to the reference. */
export function settle(stamp: Stamp | null, clock: Clock): number | null {
  switch (stamp?.clock) {
    case undefined:
      return null;
    case "absolute":
      return stamp.ms;
    case "zoneless":
      return stamp.ms - clock.zoneOffsetMs;
    case "yearless":
      return inNearestYear(stamp.ms, clock.reference + clock.zoneOffsetMs) - clock.zoneOffsetMs;
    case "boot":
      return clock.bootTime === null ? null : clock.bootTime + stamp.ms;
  }
}

function inNearestYear(yearless: number, reference: number): number {
  const year = new Date(reference).getUTCFullYear();
  const inYear = (candidate: number): number => new Date(yearless).setUTCFullYear(candidate);
  const sameYear = inYear(year);
  if (Math.abs(sameYear - reference) <= HALF_YEAR_MS) return sameYear;
  const neighbour = inYear(sameYear > reference ? year - 1 : year + 1);
  return Math.abs(neighbour - reference) < Math.abs(sameYear - reference) ? neighbour : sameYear;
}
