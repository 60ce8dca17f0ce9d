import assert from "node:assert/strict";
import { type Judged, judgeRoots, judgeRuns } from "../../score/causes";
import { judgeReworded } from "../../score/reworded";
import { nameOf } from "../../score/scoring";
import { corpusRuns } from "../../support/corpus";
import { builtInCatalogue, emptyFolder } from "../../support/run";
import { isRight } from "../../support/truth";

/** These sets fall short of 95%, and may not fall further. */
const LEAST_RIGHT: Record<string, number> = { "lab-14": 14, "lab-15": 12 };

const missesOf = (judged: Judged[]): string[] =>
  judged.filter((one) => !isRight(one)).map(({ run, faults }) => `${nameOf(run)} ${JSON.stringify(faults)}`);

function assertShareRight(judged: Judged[], share: number): void {
  const failures = judged.filter(({ truth }) => truth.symptom);
  const misses = missesOf(failures);
  assert.ok(failures.length - misses.length >= failures.length * share, misses.join("\n"));
}

suite("the recorded runs", function () {
  this.timeout(600_000);

  test("first causes are right for 95% of the earlier sets and no fewer than before of the latest, and none is surely wrong", async () => {
    const judged = await judgeRuns({ runs: corpusRuns(), catalogue: builtInCatalogue(), cacheDir: emptyFolder() });
    assertShareRight(
      judged.filter(({ run }) => !(run.set in LEAST_RIGHT)),
      0.95,
    );
    for (const [set, least] of Object.entries(LEAST_RIGHT)) {
      const failures = judged.filter(({ run, truth }) => run.set === set && truth.symptom);
      assert.ok(failures.filter(isRight).length >= least, missesOf(failures).join("\n"));
    }
    assert.deepEqual(missesOf(judged.filter(({ truth, cause }) => !truth.symptom || cause?.confidence === "high")), []);
  });

  test("95% of first causes are right with other faults' words", async () => {
    assertShareRight(await judgeReworded({ runs: corpusRuns(), catalogue: builtInCatalogue() }), 0.95);
  });

  test("80% of root lines are right without the cause signatures", async () => {
    assertShareRight(await judgeRoots({ runs: corpusRuns(), cacheDir: emptyFolder() }), 0.8);
  });
});
