import assert from "node:assert/strict";
import { timeline } from "../../../src/analysis/timeline/timeline";
import { open } from "../../score/scoring";
import { corpusRuns } from "../../support/corpus";
import { builtInCatalogue, emptyFolder } from "../../support/run";

suite("timeline: labels", () => {
  test("a stall or deletion is told in words, with no blank of its signature left", async function () {
    this.timeout(300_000);
    const setting = { catalogue: builtInCatalogue(), cacheDir: emptyFolder() };
    const labels: string[] = [];
    for (const { root } of corpusRuns(["recorded"])) {
      const { lanes } = await timeline(await open(root, setting), {}, async () => {});
      labels.push(...lanes.flatMap(({ rows }) => rows.flatMap(({ items }) => items.map(({ label }) => label))));
    }
    assert.ok(labels.some((label) => label.startsWith("The runtime is asked for the pod's sandbox")));
    assert.deepEqual(
      labels.filter((label) => /\{[a-z]+\}/.test(label)),
      [],
    );
  });
});
