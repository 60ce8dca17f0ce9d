import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { emptyFolder, indexFixture, indexFolder } from "../../support/run";
import { at, klog, runOf } from "./support";

const LOG = "artifacts/node-a/kubelet.log";
const ENTRIES = 3000;

/** Entry `n` is at second `n`, on lines `2n + 1` and `2n + 2`. */
const LINES = Array.from({ length: ENTRIES }, (_, n) => [
  klog(n, `"Step" id="step-${n}." é=<`),
  `\tvalue-${n}.`,
]).flat();

suite("reading back", () => {
  let index: RunIndex;
  suiteSetup(async () => {
    index = await indexFixture(runOf({ [LOG]: LINES }), { tuning: { partBytes: 100_000 } });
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

  test("finds each entry once, by any needle on any of its lines", async () => {
    const lines = async (needles: string[], to = Infinity): Promise<number[]> =>
      (await index.readEntries({ needles, window: { from: at(5), to } })).entries.map(({ line }) => line);
    assert.deepEqual(await lines(["value-2999.", 'id="step-7." é', "-7.", "step-2.", "nowhere"]), [15, 5999]);
    assert.equal((await lines(["é"], at(2004))).length, 2000);
  });

  test("finds an id only where it is whole", async () => {
    const { by } = await index.readEntries({ ids: ["value-29", "value-2999", "alue-123"] });
    assert.deepEqual(
      [...by].map(([id, entries]) => [id, entries.map(({ line }) => line)]),
      [
        ["value-29", [59]],
        ["alue-123", [247]],
        ["value-2999", [5999]],
      ],
    );
  });

  test("keeps the first and the last of too many, and says how many it left out", async () => {
    const [{ shape, count }] = index.shapesIn(LOG);
    const { by, cut } = await index.readEntries({ shapes: [shape], ids: ["value-1500"], limit: 4 });
    assert.deepEqual([count, by.get(shape)?.map(({ line }) => line)], [ENTRIES, [1, 3, 5997, 5999]]);
    assert.equal(by.get("value-1500")?.length, 1);
    assert.deepEqual(cut, [{ key: shape, file: LOG, omitted: ENTRIES - 4 }]);
  });

  test("reads past a huge line, and says that it was cut", async () => {
    const file = join(emptyFolder(), "kubelet.log");
    writeFileSync(file, [klog(0, "a"), klog(1, "x".repeat(3 << 20)), klog(2, "last", "E")].join("\r\n"));
    const cut = await indexFolder(file);
    assert.deepEqual([cut.files[0]?.lines, cut.files[0]?.errors], [3, 1]);
    assert.equal(cut.entryAt("kubelet.log", 3)?.message, "last");
    assert.match(cut.notes.join(), /kubelet.log has lines over 1 MiB/);
  });
});
