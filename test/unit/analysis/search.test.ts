import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pick } from "../../../src/analysis/navigation/pick";
import { fuzzyFilter } from "../../../src/analysis/search/fuzzy";
import { searchText } from "../../../src/analysis/search/searchText";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { TextQuery } from "../../../src/model/search";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder, writeFixture } from "../../support/run";
import { POD_UID, SANDBOX, SMALL_RUN } from "../../support/smallRun";

suite("text search", () => {
  let index: RunIndex;
  suiteSetup(async () => {
    const folder = writeFixture(`//- a.log\nDisk (full)\r\n\x1b[31mdisk\x1b[0m full\n${"a".repeat(50)}!`);
    writeFileSync(
      join(folder, "b.log.gz"),
      gzipSync(`${"é filler\n".repeat(70_000)}${"x".repeat(3_000_000)} disk full\ndisk`),
    );
    index = await indexFolder(folder);
  });

  async function check(query: TextQuery, expected: string[]): Promise<void> {
    const { files } = await searchText(index, query, noPause);
    const shown = files.flatMap(({ file, matches }) =>
      matches.map(({ line, text, fromColumn, toColumn }) => `${file}:${line} ${text.slice(fromColumn, toColumn)}`),
    );
    assert.deepEqual(shown, expected);
  }

  test("finds words across colour codes, in gzipped files and at the end of a huge line", () =>
    check({ pattern: "disk full" }, ["a.log:2 disk full", "b.log.gz:70001 disk full"]));

  test("plain text is no pattern, and case counts only on request", async () => {
    await check({ pattern: "disk (full)" }, ["a.log:1 Disk (full)"]);
    await check({ pattern: "Disk", caseSensitive: true }, ["a.log:1 Disk"]);
  });

  test("a regular expression sees one line at a time", () =>
    check({ pattern: "\\)$|^disk$|full\\s+a", regex: true }, ["a.log:1 )", "b.log.gz:70002 disk"]));

  test("a limit cuts the lines but not the count", async () => {
    const { files, notes } = await searchText(index, { pattern: "é", limit: 5 }, noPause);
    assert.deepEqual(
      [files[0]?.matches.length, files[0]?.count, notes],
      [5, 70_000, ["Showing 5 of 70,000 matching lines."]],
    );
  });

  test("an empty, bad or runaway pattern gets a clear error", async () => {
    await assert.rejects(check({ pattern: "" }, []), /nothing to search for/);
    await assert.rejects(check({ pattern: "[a", regex: true }, []), /Fix the pattern/);
    await assert.rejects(check({ pattern: "^(a+)+$", regex: true }, []), /ran too long and was stopped/);
  });

  test("stops when it is cancelled", () =>
    assert.rejects(
      searchText(index, { pattern: "disk" }, () => Promise.reject(new Error("cancelled"))),
      /cancelled/,
    ));
});

const rowOf = (name: string, keywords = "") => ({ name, text: `${name}\n${keywords}` });

suite("fuzzy picker", () => {
  let index: RunIndex;
  suiteSetup(async () => (index = await indexFixture(SMALL_RUN)));

  test("offers failures first, then episodes", async () => {
    assert.deepEqual(
      [...new Set((await pick(index, { query: "" })).map(({ kind }) => kind))],
      ["failure", "episode", "entity", "signature"],
    );
  });

  test("forgives typos and the order of words", async () => {
    assert.match(
      (await pick(index, { query: "resreved sandbox", kinds: ["episode"] }))[0]?.place.text ?? "",
      /is reserved for/,
    );
    assert.deepEqual(await pick(index, { query: "qqqqzzzz" }), []);
  });

  test("finds a pod by a part of any of its ids", async () => {
    const [item] = await pick(index, { query: SANDBOX.slice(2, 10).toUpperCase(), kinds: ["entity"] });
    assert.deepEqual([item?.label, item?.entity], ["shop-41/web-0", { kind: "uid", value: POD_UID }]);
  });

  test("finds the one mistyped name among many that are alike", () => {
    const rows = Array.from({ length: 20_000 }, (_, at) =>
      rowOf(`load-${at % 50}/small-deployment-${at}-x${(at * 7919).toString(36)}`),
    );
    assert.equal(fuzzyFilter(rows, "small-deploymnet-17342", 5)[0], rows[17_342]);
  });

  const ROWS = [
    rowOf("the sandbox is slow", "shop/webserver-0 on ci-worker2"),
    rowOf("no node has the affinity for this container"),
    rowOf("init-container-7/pod-init"),
    rowOf("should run init containers first"),
    rowOf("ci-worker2"),
    rowOf("ci-worker"),
    rowOf("system/agent-ci-worker2"),
    rowOf("system/agent-ci-worker"),
    rowOf("shop/webserver-0"),
  ];
  const FIRST = {
    "system/agent-ci-worker": "system/agent-ci-worker",
    "agent-ci-worker": "system/agent-ci-worker",
    worker: "ci-worker",
    "init contianer": "should run init containers first",
    "slow sandbox": "the sandbox is slow",
    wbeservr: "shop/webserver-0",
  };
  for (const [query, name] of Object.entries(FIRST))
    test(`"${query}" means "${name}"`, () => assert.equal(fuzzyFilter(ROWS, query, 5)[0]?.name, name));

  test("any one typo in a name puts that name before the rows that only mention it", () => {
    for (const [word, name] of [
      ["webserver", "shop/webserver-0"],
      ["ci-worker2", "ci-worker2"],
    ] as const) {
      for (let at = 0; at < word.length - 2; at++) {
        const [before, letter, next, after] = [word.slice(0, at), word[at], word[at + 1], word.slice(at + 2)];
        for (const typed of [`${next}${letter}`, `${next}`, `q${next}`, `${letter}q${next}`].map(
          (typo) => before + typo + after,
        ))
          assert.equal(fuzzyFilter(ROWS, typed, 5)[0]?.name, name, typed);
      }
    }
  });
});
