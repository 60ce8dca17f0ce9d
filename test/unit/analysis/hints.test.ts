import assert from "node:assert/strict";
import { explainFile, harmlessLines, hintAt } from "../../../src/analysis/hints/hint";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { indexFixture } from "../../support/run";

const conflict = (name: string): string =>
  `Operation cannot be fulfilled on carts "${name}": the object has been modified; please apply your changes`;

const LOG = "build-log.txt";
const CONTROLLER = "artifacts/controller.log";
const RUN = `
//- ${LOG}
${conflict("earlier")}
------------------------------
• [FAILED] [2.000 seconds]
Carts [It] keeps its labels
/src/cart_test.go:20

  [FAILED] Unexpected error:
      <*errors.StatusError | 0xc000100>: {
          Message: ${JSON.stringify(conflict("mine"))},
      }
      ${conflict("mine")}
  occurred
  In [It] at: /src/cart_test.go:31 @ 03/04/25 10:00:02.000
------------------------------
//- ${CONTROLLER}
E0304 10:00:01.000000 1 sync.go:9] ${conflict("other")}
E0304 10:00:02.000000 1 sync.go:9] ${conflict("mine")}
`;

suite("an error that is harmless until a test fails on it", () => {
  const FAILED_ON = [
    [LOG, 9],
    [LOG, 11],
    [CONTROLLER, 2],
  ] as const;
  let index: RunIndex;
  suiteSetup(async () => {
    index = await indexFixture(RUN);
  });

  test("is faded only where it is about something else", async () => {
    assert.deepEqual(await harmlessLines(index, LOG, 1, 100), [1]);
    assert.deepEqual(await harmlessLines(index, CONTROLLER, 1, 100), [1]);
    assert.equal((await hintAt(index, LOG, 1))?.signature?.role, "noise");
  });

  test("is not called harmless by a hover or by explain", async () => {
    for (const [file, line] of FAILED_ON) {
      const hint = await hintAt(index, file, line);
      const explained = [...explainFile(index, file)].findLast((entry) => entry.line <= line);
      for (const said of [hint?.signature, explained?.signature]) {
        assert.equal(said?.role, "symptom", `${file}:${line}`);
        assert.doesNotMatch(JSON.stringify(said), /harmless/i);
      }
    }
  });
});
