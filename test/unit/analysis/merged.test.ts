import assert from "node:assert/strict";
import { mergedLog } from "../../../src/analysis/merged/mergedLog";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { MergedLog, MergedQuery } from "../../../src/model/merged";
import { compileCatalogue } from "../../../src/signatures/compile";
import { parseSignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder } from "../../support/run";
import { sampleRun } from "../../tools/paths";

const START = Date.UTC(2026, 2, 1, 10);
const NOISE = `version: 1
signatures:
  - { id: hum, title: Hum, pattern: harmless hum, role: noise, reach: pod, meaning: Nothing., matches: [harmless hum] }`;

const RUN = `
//- started.json
{"timestamp": ${START / 1000}}
//- build-log.txt
I0301 10:00:02.000000 1 e2e.go:1] creating
output with no time
I0301 10:20:00.000000 1 e2e.go:1] done
//- notes.txt
no time anywhere
//- node-a/kubelet.log
I0301 10:00:01.000000 9 x.go:1] "Starting" config=<
\tport: 1
 >
E0301 10:00:04.000000 9 x.go:1] "Sync failed" pod="shop/web-0" attempt=1
E0301 10:00:06.000000 9 x.go:1] "Sync failed" pod="shop/web-0" attempt=2
E0301 10:00:07.000000 9 x.go:1] "Sync failed" pod="shop/web-1" attempt=1
//- node-b/containerd.log
time="2026-03-01T10:00:03Z" level=warning msg="a harmless hum"
time="2026-03-01T10:00:05Z" level=info msg="pulled"
`;

suite("merged log", () => {
  let index: RunIndex;
  suiteSetup(async () => {
    index = await indexFixture(RUN, {
      catalogue: compileCatalogue(overlay([], [parseSignatureFile("own.yaml", NOISE)])),
    });
  });

  function merge(query: Partial<MergedQuery>): Promise<MergedLog> {
    return mergedLog(index, { around: { window: { from: START, to: START + 60_000 } }, ...query }, noPause);
  }

  /** Each line as the initial of its file, its number, and its count if it stands for several. */
  async function check(query: Partial<MergedQuery>, expected: string): Promise<void> {
    const { lines } = await merge(query);
    const shown = lines.map(
      ({ file, line, count }) => `${file.split("/").at(-1)?.[0]}${line}${count > 1 ? `x${count}` : ""}`,
    );
    assert.equal(shown.join(" "), expected);
  }

  test("interleaves by time, and keeps an entry's lines together", () => check({}, "k1 k2 k3 b1 b2 c1 k4 c2 k5 k6"));

  test("a line without a time is shown as such, and a file without any is named", async () => {
    const { lines, notes } = await merge({});
    assert.deepEqual(
      lines.filter(({ time }) => time === null).map(({ source, text }) => `${source}: ${text}`),
      ["build-log.txt: output with no time"],
    );
    assert.deepEqual(notes, ["Left out, because no line has a time: notes.txt."]);
  });

  test("filters by file, level, node, component and text", async () => {
    await check({ files: ["build-log.txt", "node-b/containerd.log"] }, "b1 b2 c1 c2");
    await check({ level: "warning" }, "c1 k4 k5 k6");
    await check({ nodes: ["node-b"] }, "c1 c2");
    await check({ components: ["containerd"] }, "c1 c2");
    await check({ text: "WEB-1" }, "k6");
  });

  test("hides noise, and folds only repeats about the same thing", () =>
    check({ level: "warning", hideNoise: true, foldRepeats: true }, "k4x2 k6"));

  test("around a line it reaches as far as it must, and a filter spares no line", async () => {
    const query = { around: { file: "build-log.txt", line: 3 }, level: "error" } as const;
    await check(query, "k4 k5 k6");
    assert.equal((await merge(query)).focus, 2);
  });

  test("a line that the journal repeats comes once, from its own log unless the journal's was asked for", async () => {
    const said = (second: number) => `time="2026-03-01T10:00:0${second}.5Z" level=info msg="step ${second}"`;
    const inJournal = (second: number) => `Mar 01 10:00:0${second} node-a containerd[7]: ${said(second)}`;
    const twice = await indexFixture(
      ["//- node-a/journal.log", "Mar 01 10:00:00 node-a systemd[1]: Up", ...[1, 2, 3].map(inJournal)]
        .concat("//- node-a/containerd.log", [1, 2].map(inJournal))
        .join("\n"),
    );
    const around = async (line: number) =>
      (await mergedLog(twice, { around: { file: "node-a/journal.log", line } }, noPause)).lines
        .map(({ file, line }) => `${file[7]}${line}`)
        .join(" ");
    assert.deepEqual([await around(1), await around(3)], ["j1 c1 c2 j4", "j1 c1 j3 j4"]);
  });

  test("a limit keeps the nearest entries, and says so", async () => {
    const query = { around: { file: "node-b/containerd.log", line: 2 }, limit: 3 };
    await check(query, "k4 c2 k5");
    assert.match((await merge(query)).notes[0] ?? "", /nearest 3 entries/);
  });

  test("of many nodes it shows those that are involved, and says so", async () => {
    const logs = Array.from(
      { length: 60 },
      (_, node) => `//- node-${node}/kubelet.log\nI0301 10:00:01.000000 9 x.go:1] up ${node}`,
    );
    const around = { file: "node-7/kubelet.log", line: 1 };
    const { lines, notes } = await mergedLog(await indexFixture(logs.join("\n")), { around }, noPause);
    assert.deepEqual(
      lines.map(({ source }) => source),
      ["node-7/kubelet"],
    );
    assert.match(notes[0] ?? "", /Left out 59 nodes/);
  });

  test("a test's log lands on its failure, though that is printed after the clean-up", async () => {
    const index = await indexFolder(sampleRun());
    const { lines, focus } = await mergedLog(index, { around: { failure: 0 }, limit: 50 }, noPause);
    assert.match(lines[focus]?.text ?? "", /\[FAILED\] Timed out/);
  });

  test("refuses what it cannot place", async () => {
    await assert.rejects(merge({ around: { file: "notes.txt", line: 1 } }), /No line of notes\.txt has a time/);
    await assert.rejects(merge({ around: { failure: 4 } }), /no failure number 5/);
  });
});
