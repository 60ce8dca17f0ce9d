import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { emptyFolder, indexFixture, indexFolder } from "../../support/run";
import { at, klog, runOf, SCAN_WORKER } from "./support";

const LOG = "artifacts/node-a/kubelet.log";
const ENTRIES = 3000;

/** Entry `n` is at second `n`, on lines `2n + 1` and `2n + 2`. */
const LINES = Array.from({ length: ENTRIES }, (_, n) => [
  klog(n, `"Step" id="step-${n}." é=<`),
  `\tvalue-${n}.`,
]).flat();

for (const [way, scanWorkerFile] of Object.entries({ "the kernel": SCAN_WORKER, "the plain reader": undefined })) {
  suite(`reading back with ${way}`, () => {
    let index: RunIndex;
    suiteSetup(async () => {
      index = await indexFixture(runOf({ [LOG]: LINES }), { scanWorkerFile, tuning: { partBytes: 100_000 } });
    });

    test("gives lines as written", () => {
      assert.deepEqual(index.lines(LOG, 700, 5000), LINES.slice(699, 5000));
      assert.deepEqual(index.lines(LOG, 6000, 7000), LINES.slice(-1));
    });

    test("gives the whole entry for any of its lines", () => {
      for (let line = 1; line <= LINES.length; line += 7) {
        const startLine = line - ((line + 1) % 2);
        assert.equal(index.entryAt(LOG, line)?.text, LINES[startLine - 1]);
      }
      assert.equal(index.entryAt(LOG, LINES.length + 1), undefined);
      assert.equal(index.entryAt("absent.log", 1), undefined);
    });

    test("finds entries and marks by time", () => {
      const window = { from: at(1500), to: at(1502) };
      assert.deepEqual(
        [...index.entries(LOG, { window })].map(({ line }) => line),
        [3001, 3003, 3005],
      );
      assert.equal(index.markAt(LOG, at(1500.5))?.line, 3003);
      assert.equal(index.markAt(LOG, at(9000))?.line, 5999);
    });

    test("finds each entry once, by any needle on any of its lines", () => {
      const lines = (needles: string[], to = Infinity): number[] =>
        [...index.find({ needles, window: { from: at(5), to } })].map(({ line }) => line);
      assert.deepEqual(lines(["value-2999.", 'id="step-7." é', "-7.", "step-2.", "nowhere"]), [15, 5999]);
      assert.equal(lines(["é"], at(2004)).length, 2000);
    });

    test("reads past a huge line, and says that it was cut", async () => {
      const file = join(emptyFolder(), "kubelet.log");
      writeFileSync(file, [klog(0, "a"), klog(1, "x".repeat(3 << 20)), klog(2, "last", "E")].join("\r\n"));
      const cut = await indexFolder(file, { scanWorkerFile });
      assert.deepEqual([cut.files[0]?.lines, cut.files[0]?.errors], [3, 1]);
      assert.equal(cut.entryAt("kubelet.log", 3)?.message, "last");
      assert.match(cut.notes.join(), /kubelet.log has lines over 1 MiB/);
    });
  });
}
