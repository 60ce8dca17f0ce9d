import assert from "node:assert/strict";
import { type Judged, judgeRoots, judgeRuns } from "../../score/causes";
import { judgeReworded } from "../../score/reworded";
import { nameOf } from "../../score/scoring";
import { corpusRuns } from "../../support/corpus";
import { builtInCatalogue, emptyFolder } from "../../support/run";
import { isRight } from "../../support/truth";

/** The ranking has not learned from this set, which gives the first-seen figure. */
const HELD_OUT = "lab-13";

const missesOf = (judged: Judged[]): string[] =>
  judged.filter((one) => !isRight(one)).map(({ run, faults }) => `${nameOf(run)} ${JSON.stringify(faults)}`);

function assertShareRight(judged: Judged[], share: number): void {
  const failures = judged.filter(({ truth }) => truth.symptom);
  const misses = missesOf(failures);
  assert.ok(failures.length - misses.length >= failures.length * share, misses.join("\n"));
}

suite("the recorded runs", function () {
  this.timeout(600_000);

  test("first causes are right for 95% of the tuned sets and 82% of the held-out one, and none is surely wrong", async () => {
    const judged = await judgeRuns({ runs: corpusRuns(), catalogue: builtInCatalogue(), cacheDir: emptyFolder() });
    const heldOut = judged.filter(({ run }) => run.set === HELD_OUT);
    assertShareRight(
      judged.filter((one) => !heldOut.includes(one)),
      0.95,
    );
    assertShareRight(heldOut, 0.82);
    assert.deepEqual(missesOf(judged.filter(({ truth, cause }) => !truth.symptom || cause?.confidence === "high")), []);
  });

  test("95% of first causes are right with other faults' words", async () => {
    assertShareRight(await judgeReworded({ runs: corpusRuns(), catalogue: builtInCatalogue() }), 0.95);
  });

  test("80% of root lines are right without the cause signatures", async () => {
    assertShareRight(await judgeRoots({ runs: corpusRuns(), cacheDir: emptyFolder() }), 0.8);
  });
});
