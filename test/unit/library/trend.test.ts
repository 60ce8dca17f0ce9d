import assert from "node:assert/strict";
import fc from "fast-check";
import { trendOf } from "../../../src/library/history/trend";
import type { HistoryRun, Outcome } from "../../../src/model/history";

const OUTCOMES: Record<string, Outcome> = { ".": "passed", "-": "not-counted", "~": "flaky" };

/** Strips are oldest first. A letter is a failure with that message, and `|` stands before the first bad run. */
const STRIPS = [
  ["unknown", "--"],
  ["passing", "..-."],
  ["failing", "XXXX"],
  ["failing", "....|X"],
  ["failing", "..-|XX-X"],
  ["failing", "..o.......o.....|XXXXXXXX"],
  ["failing", "..............o|XXXXXXXX"],
  ["failing", "..............|oXXXXXoXXXXX"],
  ["failing", "..X.X..X...X.X..X.|XXXXXXXXXXXX"],
  ["flaking", "........X......."],
  ["flaking", ".X...X....X..X.....X...X.."],
  ["flaking", ".....|XX.X.X"],
  ["flaking", "..........|~~~~"],
  ["flaking", "....................|XX.X.XX..X.XXX"],
  ["flaking", "....................o.|XX.X.XX..X.XX."],
  ["flaking", "..............................|X......XXX.XXXX.XX.X"],
  ["flaking", "..........|abc.de.f.gh."],
  ["recovered", "......|XXXXX........"],
] as const;

suite("failing or flaking, and since when", () => {
  for (const [verdict, strip] of STRIPS) {
    test(`${strip} is ${verdict}`, () => assert.deepEqual(check(strip.replace("|", "")), [verdict, strip]));
  }

  test("a steady flake is seldom given a start", () => {
    const run = fc.noBias(fc.constantFrom("X", ".", ".", ".", "."));
    const strips = fc.sample(fc.array(run, { minLength: 100, maxLength: 100 }), { seed: 8, numRuns: 200 });
    const withStart = strips.filter((strip) => check(strip.join(""))[1].includes("|"));
    assert(withStart.length <= 10, `${withStart.length} of 200`);
  });
});

function check(strip: string): [verdict: string, strip: string] {
  const runs = [...strip].map((mark, index) => {
    const failures = /[.-]/.test(mark) ? [] : [{ test: "t", message: mark, template: mark }];
    return { run: { id: String(index) }, commits: [], outcome: OUTCOMES[mark] ?? "failed", failures };
  });
  const { verdict, onset } = trendOf(runs.reverse() as unknown as HistoryRun[]);
  const at = Number(onset?.firstBad.run.id);
  return [verdict, onset ? `${strip.slice(0, at)}|${strip.slice(at)}` : strip];
}
