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

suite("fuzzy picker", () => {
  let index: RunIndex;
  suiteSetup(async () => (index = await indexFixture(SMALL_RUN)));

  test("offers failures first, then episodes", () => {
    assert.deepEqual(
      [...new Set(pick(index, { query: "" }).map(({ kind }) => kind))],
      ["failure", "episode", "entity", "signature"],
    );
  });

  test("forgives typos and the order of words", () => {
    assert.match(
      pick(index, { query: "resreved sandbox", kinds: ["episode"] })[0]?.place.text ?? "",
      /is reserved for/,
    );
    assert.deepEqual(pick(index, { query: "qqqqzzzz" }), []);
  });

  test("finds a pod by a part of any of its ids", () => {
    const [item] = pick(index, { query: SANDBOX.slice(2, 10).toUpperCase(), kinds: ["entity"] });
    assert.deepEqual([item?.label, item?.entity], ["shop-41/web-0", { kind: "uid", value: POD_UID }]);
  });

  test("finds the one mistyped name among many that are alike", () => {
    const rows = Array.from({ length: 20_000 }, (_, at) => ({
      text: `load-${at % 50}/small-deployment-${at}-x${(at * 7919).toString(36)}`,
    }));
    assert.equal(fuzzyFilter(rows, "small-deploymnet-17342", 5)[0], rows[17_342]);
  });
});
