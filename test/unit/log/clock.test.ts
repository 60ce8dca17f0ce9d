import assert from "node:assert/strict";
import { type Clock, settle } from "../../../src/log/clock";
import { parseLine } from "../../../src/log/line";

const HOUR = 3_600_000;

function check(line: string, reference: string, expected: string | null, clock: Partial<Clock> = {}): void {
  const time = settle(parseLine(line).stamp, {
    reference: Date.parse(reference),
    zoneOffsetMs: 0,
    bootTime: null,
    ...clock,
  });
  assert.equal(time === null ? null : new Date(time).toISOString(), expected);
}

suite("settle", () => {
  test("borrows the year of the run", () =>
    check("I0304 10:00:00.000000 1 a.go:1] x", "2026-03-04T09:00Z", "2026-03-04T10:00:00.000Z"));

  test("crosses New Year in both directions", () => {
    check("I0101 00:01:00.000000 1 a.go:1] x", "2026-12-31T23:50Z", "2027-01-01T00:01:00.000Z");
    check("I1231 23:59:00.000000 1 a.go:1] x", "2027-01-01T00:10Z", "2026-12-31T23:59:00.000Z");
  });

  test("keeps a leap day", () =>
    check("I0229 10:00:00.000000 1 a.go:1] x", "2028-02-28T23:00Z", "2028-02-29T10:00:00.000Z"));

  test("applies the writer's zone only to times that lack one", () => {
    const clock = { zoneOffsetMs: 8 * HOUR };
    check("I0101 07:00:00.000000 1 a.go:1] x", "2026-12-31T22:00Z", "2026-12-31T23:00:00.000Z", clock);
    check("2026/03/04 18:00:00 x", "2026-03-04T09:00Z", "2026-03-04T10:00:00.000Z", clock);
    check("2026-03-04T18:00:00Z x", "2026-03-04T09:00Z", "2026-03-04T18:00:00.000Z", clock);
  });

  test("counts from boot only when the boot time is known", () => {
    const bootTime = Date.parse("2026-03-04T09:00Z");
    check("[   61.500000] x", "2026-03-04T09:00Z", "2026-03-04T09:01:01.500Z", { bootTime });
    check("[   61.500000] x", "2026-03-04T09:00Z", null);
  });

  test("gives plain text no time", () => check("x", "2026-03-04T09:00Z", null));
});
