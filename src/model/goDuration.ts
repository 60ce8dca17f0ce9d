const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, µs: 0.001, ns: 0.000_001 };
const PART = /([\d.]+)([mµn]?s|[hm])/g;

/** A duration as Go prints it, such as `1m30.5s` or `250ms`, for use in a pattern. */
export const GO_DURATION = String.raw`(?:\d+h)?(?:\d+m)?[\d.]+[mµn]?s`;

/** 0 for anything that is no such duration. */
export function millisecondsIn(duration = ""): number {
  const parts = [...duration.matchAll(PART)].map(([, amount, unit = ""]) => Number(amount) * (UNIT_MS[unit] ?? 0));
  return Math.round(parts.reduce((total, part) => total + part, 0)) || 0;
}
