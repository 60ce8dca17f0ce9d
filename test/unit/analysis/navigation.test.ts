import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { adjacentError } from "../../../src/analysis/navigation/adjacentError";
import { locate } from "../../../src/analysis/navigation/locate";
import { momentAt } from "../../../src/analysis/navigation/moment";
import { sameMoment } from "../../../src/analysis/navigation/sameMoment";
import { sourceLinks } from "../../../src/analysis/navigation/sourceLinks";
import { textWindow } from "../../../src/analysis/navigation/textWindow";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { WindowTarget } from "../../../src/model/navigation";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder, writeFixture } from "../../support/run";

suite("moving through a large file", () => {
  const FILE = "kubelet.log.gz";
  const LINES = 40_000;
  const ERRORS = [100, 101, 4000, 4500, 9000, 30_000];
  const START = Date.UTC(2026, 2, 1, 23, 55);
  let index: RunIndex;

  suiteSetup(async () => {
    const lines = Array.from({ length: LINES }, (_, at) => {
      const time = new Date(START + (at + 1) * 10).toISOString();
      const [level, message] = ERRORS.includes(at + 1) ? ["error", "it broke"] : ["info", `step ${at + 1}`];
      return `time="${time}" level=${level} msg="${message} \x1b[1m${"-".repeat(40)}\x1b[0m\rend"\n`;
    });
    const folder = writeFixture("//- untimed.txt\nno time\n//- mixed.log\ntop\n2026-03-02T00:00:00.000Z INFO a\nbelow");
    writeFileSync(join(folder, FILE), gzipSync(lines.join("")));
    index = await indexFolder(folder);
  });

  test("a window has true line numbers, no colour codes and no stray line breaks", async () => {
    const { fromLine, toLine, focusLine, totalLines, text } = await textWindow(index, FILE, { line: 20_000 }, noPause);
    const lines = text.split(/\r|\n/);
    assert.deepEqual([totalLines, focusLine, lines.length], [LINES, 20_000, toLine - fromLine + 1]);
    for (const line of [fromLine, focusLine, toLine]) assert.ok(lines[line - fromLine]?.includes(`"step ${line} ---`));
    assert.ok(fromLine > 1 && toLine < LINES && text.length < 2_100_000);
  });

  test("a window past either end stays in the file", async () => {
    assert.equal((await textWindow(index, FILE, { line: -3 }, noPause)).fromLine, 1);
    assert.equal((await textWindow(index, FILE, { line: 1e9 }, noPause)).toLine, LINES);
  });

  test("a typed time falls on the right side of midnight, and a match wraps round", async () => {
    const targets: WindowTarget[] = [
      { time: "23:56" },
      { time: "0:00:01.5" },
      { time: "2026-03-02T01:00:00+01:00" },
      { match: "IT BROKE", afterLine: 101 },
      { match: "it broke", afterLine: 30_000 },
    ];
    assert.deepEqual(
      await Promise.all(targets.map((target) => locate(index, FILE, target, noPause))),
      [6000, 30_150, 30_000, 4000, 100],
    );
  });

  test("a time may be copied from a log of any format", async () => {
    const copies = [
      "Mar  1 23:56:00.000",
      "Mar 01 23:56:00.000000 node-a kubelet[7]: hello",
      "E0301 23:56:00.000123",
      "03/01/26 23:56:00.000",
      'time="2026-03-01T23:56:00.000123456Z"',
      "2026-03-01 23:56:00 +0000 UTC",
      "2026/03/02 00:56:00+0100",
      "[23:56:00,000]",
    ];
    for (const time of copies) assert.equal(await locate(index, FILE, { time }, noPause), 6000, time);
  });

  test("a time outside the log is refused, with the log's own span", async () => {
    for (const time of ["23:54:59", "00:02", "Feb 28 23:56:00"])
      await assert.rejects(
        locate(index, FILE, { time }, noPause),
        /outside .*from 2026-03-01 23:55:00 to 2026-03-02 00:01:40/,
      );
    assert.equal(await locate(index, FILE, { time: "23:55" }, noPause), 1);
    await assert.rejects(locate(index, FILE, { time: "yesterday 23:56" }, noPause), /is not a time/);
  });

  test("what leads nowhere says why", async () => {
    await assert.rejects(locate(index, FILE, { time: "noon" }, noPause), /"noon" is not a time/);
    await assert.rejects(locate(index, FILE, { match: "unicorn", afterLine: 0 }, noPause), /holds "unicorn"/);
    await assert.rejects(locate(index, "untimed.txt", { time: 0 }, noPause), /has a time/);
  });

  test("a line without a time borrows its neighbour's moment", () => {
    assert.deepEqual(
      [1, 3].map((line) => momentAt(index, "mixed.log", line)),
      [Date.UTC(2026, 2, 2), Date.UTC(2026, 2, 2)],
    );
  });

  test("next and previous visit every error, inside an episode too, and wrap round", async () => {
    const visit = async (direction: "next" | "previous", line: number): Promise<number[]> => {
      const visited = [line];
      while (visited.length <= ERRORS.length + 1) {
        visited.push(
          (await adjacentError(index, { file: FILE, line: visited.at(-1) ?? 0, direction }, noPause))?.line ?? 0,
        );
      }
      return visited.slice(1);
    };
    assert.deepEqual(await visit("next", 1), [...ERRORS, 100]);
    assert.deepEqual(await visit("previous", LINES), [...ERRORS.toReversed(), 30_000]);
    assert.equal(await adjacentError(index, { file: "untimed.txt", line: 1, direction: "next" }, noPause), null);
  });
});

suite("the next error", () => {
  test("is never a harmless one, in either direction", async () => {
    const harmless = `"ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container \\"ab12\\": not found"`;
    const lines = [harmless, "It broke", harmless, "It broke", harmless, "It broke", harmless];
    const index = await indexFixture(
      ["//- node-a/kubelet.log", ...lines.map((text, at) => `E0301 10:00:0${at}.000000 9 x.go:1] ${text}`)].join("\n"),
    );
    const from = async (line: number, direction: "next" | "previous") =>
      (await adjacentError(index, { file: "node-a/kubelet.log", line, direction }, noPause))?.line;
    assert.deepEqual(await Promise.all([2, 4, 6].map((line) => from(line, "next"))), [4, 6, 2]);
    assert.deepEqual(await Promise.all([2, 4, 6].map((line) => from(line, "previous"))), [6, 2, 4]);
  });
});

suite("the same moment in another file", () => {
  const journal = (node: string, unit: string, second: string): string =>
    `Mar 01 10:00:${second}00000 ${node} ${unit}[9]: I0301 10:00:${second}00000 9 x.go:1] hello`;
  const RUN = [
    "//- kubelet_service.log",
    ...["10.0", "20.0", "30.0", "59.0"].map((second) => journal("node-a", "kubelet", second)),
    journal("node-c", "kubelet", "11.0"),
    "//- crio_service.log",
    ...["10.0", "45.0"].map((second) => journal("node-b", "crio", second)),
    ...["10.4", "17.0", "45.0"].map((second) => journal("node-a", "crio", second)),
  ].join("\n");

  test("is the nearest line of the same node, and says how it misses", async () => {
    const index = await indexFixture(RUN);
    const from = (line: number) =>
      sameMoment(index, { file: "kubelet_service.log", line }, "crio_service.log", noPause);
    assert.deepEqual(await Promise.all([1, 2, 4, 5].map(from)), [
      { line: 3, note: null },
      { line: 4, note: "crio_service.log has no line of node-a at that moment. The nearest is 3 s earlier." },
      { line: 5, note: "crio_service.log ends 14 s earlier." },
      { line: 3, note: "This line is from node-a, not node-c." },
    ]);
  });
});

suite("links to source", () => {
  const HEAD = "b".repeat(40);
  const refs = {
    org: "acme",
    repo: "widget",
    base_sha: "a".repeat(40),
    path_alias: "acme.dev/widget",
    pulls: [{ number: 7, sha: HEAD }],
  };
  const presubmit = `//- prowjob.json\n${JSON.stringify({ spec: { type: "presubmit", job: "pull-widget", refs } })}`;

  async function check(metadata: string, line: string, expected: string | null): Promise<void> {
    const links = sourceLinks(await indexFixture(`${metadata}\n//- build-log.txt\n${line}`), "build-log.txt", 1, 1);
    assert.deepEqual(
      links.flatMap(({ url }) => url ?? []),
      expected === null ? [] : [`https://github.com/${expected}`],
    );
    for (const { fromColumn, toColumn, text } of links) assert.equal(line.slice(fromColumn, toColumn), text);
  }

  const known = [
    "In [It] at: \x1b[1m/home/prow/go/src/acme.dev/widget/pkg/cog/cog.go:12\x1b[0m",
    "github.com/acme/widget/v2/pkg/cog/cog.go:12 +0x1f",
    "pkg/cog/cog.go:12:3: undefined: x",
  ];
  for (const line of known) {
    test(`links ${JSON.stringify(line)}`, () => check(presubmit, line, `acme/widget/blob/${HEAD}/pkg/cog/cog.go#L12`));
  }

  const unknown = [
    "I0301 10:00:00.000000 1 cog.go:12] only a file name",
    "info internal/cog.go:12 a logger's package and file",
    "/go/pkg/mod/acme.dev/widget@v1.2.0/cog.go:12",
    "/usr/local/go/src/testing/testing.go:12",
    "acme.dev/widget/../../other/cog.go:12",
    "k8s.io/kubernetes/test/e2e/pods.go:12",
  ];
  for (const line of unknown) test(`leaves ${JSON.stringify(line)}`, () => check(presubmit, line, null));

  test("a job that downloads Kubernetes links by the version that it reports", () =>
    check(
      `//- finished.json\n{"revision": "v1.35.0-alpha.1.204+9f2c1d0a7b3e55"}`,
      "k8s.io/kubernetes/test/e2e/pods.go:12",
      "kubernetes/kubernetes/blob/9f2c1d0a7b3e55/test/e2e/pods.go#L12",
    ));
});
