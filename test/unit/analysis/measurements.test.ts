import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { profileOf } from "../../../src/analysis/compare/profile";
import { triage } from "../../../src/analysis/triage";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { Triage } from "../../../src/model/answers";
import { emptyFolder, indexFolder } from "../../support/run";

function caseWith(name: string, files: Record<string, object>): Promise<RunIndex> {
  const root = emptyFolder();
  cpSync(join(__dirname, "../../fixtures/cases", name), root, { recursive: true });
  for (const [file, json] of Object.entries(files))
    writeFileSync(join(root, "artifacts", file), JSON.stringify(json, null, 2));
  return indexFolder(root);
}

const factsOf = ({ causes }: Triage): string[] =>
  (causes[0]?.facts ?? []).map(({ label, text }) => `${label}: ${text}`);
const against = async (run: RunIndex, earlier: RunIndex): Promise<Triage> =>
  triage(run, { baseline: await profileOf(earlier, "earlier") });

suite("measurements", () => {
  const startup = (day: number, schedule: number, run: number): Promise<RunIndex> => {
    const phases = {
      create_to_schedule: schedule,
      schedule_to_run: run,
      run_to_watch: 500,
      pod_startup: schedule + run + 500,
    };
    const dataItems = Object.entries(phases).map(([Metric, ms]) => ({
      data: { Perc50: ms / 4, Perc90: ms / 2, Perc99: ms },
      unit: "ms",
      labels: { Metric },
    }));
    const file = `PodStartupLatency_PodStartupLatency_load_2026-03-${day}T10:22:01Z.json`;
    return caseWith("13-clusterloader-latency", { [file]: { version: "1.0", dataItems } });
  };

  test("a missed limit names its longest phase, or with a baseline the one that grew", async () => {
    const run = await startup(15, 4000, 6000);
    assert.match(factsOf(await triage(run))[0] ?? "", /^The longest phase: schedule_to_run .*: 6(\.0)? s$/);
    const compared = await against(run, await startup(14, 200, 5900));
    assert.match(
      factsOf(compared)[0] ?? "",
      /^The phase that grew most: create_to_schedule .*: 4(\.0)? s, against 200 ms in the baseline$/,
    );
    assert.deepEqual(
      compared.comparison?.changes.map(({ what }) => what.split(" in ")[0]),
      ["99th percentile of pod_startup", "99th percentile of create_to_schedule"],
    );
  });

  test("a node that ran out of memory names the process that grew", async () => {
    const benchmark = (node: string, runtime: number): Promise<RunIndex> => {
      const dataItems = Object.entries({ kubelet: 900, runtime }).map(([container, rss]) => ({
        data: { memory: rss + 50, workingset: rss + 20, rss },
        unit: "MB",
        labels: { node, container, datatype: "resource", resource: "memory" },
      }));
      const labels = { node, test: "resource_105", image: "Container-Optimized OS from Google (cos-81)" };
      return caseWith("07-node-benchmark-oom", {
        "performance-memory-cos-resource_105.json": { version: "v2", dataItems, labels },
      });
    };
    const [first] = factsOf(await against(await benchmark("tmp-b", 700), await benchmark("tmp-a", 100)));
    assert.match(first ?? "", /^The memory use that grew most: runtime in resource_105.*: 700 MiB, against 100 MiB/);
  });
});
