import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import type { Depth, PartJob } from "../../../src/indexing/facts";
import { lookupKeys } from "../../../src/indexing/identity/tieKeys";
import { addTokenHashes, TokenFilter } from "../../../src/indexing/identity/tokens";
import { kernelBeside } from "../../../src/indexing/kernel/kernel";
import { ByteSearch } from "../../../src/indexing/read/search";
import type { PartFacts } from "../../../src/indexing/scan/partTally";
import { Scanner } from "../../../src/indexing/scan/scanner";
import { surveyFile } from "../../../src/indexing/survey";
import { builtInCatalogue, emptyFolder, indexFolder } from "../../support/run";
import { logText } from "./logText";
import { contentsOf, SCAN_WORKER, START } from "./support";

const SEED = 20260102;
const folder = emptyFolder();
const path = join(folder, "kubelet.log");

async function scan(text: string, scanner: Scanner, depth: Depth): Promise<PartFacts> {
  writeFileSync(path, text);
  const size = Buffer.byteLength(text);
  const file = {
    path: "kubelet.log",
    log: "kubelet.log",
    size,
    modified: 0,
    node: null,
    component: "kubelet",
    pod: null,
  };
  const survey = await surveyFile(folder, file, folder);
  assert.ok(!("reason" in survey));
  const clock = { reference: START, zoneOffsetMs: 3_600_000, bootTime: null };
  const job: PartJob = { file, survey: { ...survey, content: "log" }, clock, depth, from: 0, to: size };
  return scanner.scanRange(job, { path, from: 0, to: size });
}

function withoutTokens({ summary, detail }: PartFacts): unknown {
  return { summary: { ...summary, tieTokens: null }, detail };
}

suite("the fast scan", () => {
  const kernel = kernelBeside(SCAN_WORKER);
  const plain = new Scanner(builtInCatalogue(), null);
  suiteSetup(() => assert.ok(kernel, "dist/scan.wasm is missing. Run `npm run build`."));

  for (const depth of ["full", "skim"] as const) {
    test(`gives the plain reader's facts at ${depth} depth, wherever a chunk ends`, async () => {
      const scanners = [90, 301, 1000, undefined].map((bytes) => new Scanner(builtInCatalogue(), kernel, bytes));
      const property = fc.asyncProperty(logText, async (text) => {
        const expected = withoutTokens(await scan(text, plain, depth));
        for (const scanner of scanners) assert.deepEqual(withoutTokens(await scan(text, scanner, depth)), expected);
      });
      await fc.assert(property, { seed: SEED, numRuns: 150 });
    });
  }

  test("skims every name and id that a full scan would tie", async () => {
    const fast = new Scanner(builtInCatalogue(), kernel);
    const property = fc.asyncProperty(logText, async (text) => {
      const filter = new TokenFilter((await scan(text, fast, "skim")).summary.tieTokens ?? "");
      const keys = (await scan(text, plain, "full")).detail.ties.flatMap(({ tie }) => lookupKeys(tie));
      assert.deepEqual(
        keys.filter((key) => !filter.holdsAll([...addTokenHashes(key, new Set())])),
        [],
      );
    });
    await fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  test("gives the same index wherever a file is split between workers", async () => {
    const property = fc.asyncProperty(logText, fc.integer({ min: 200, max: 3000 }), async (text, partBytes) => {
      writeFileSync(path, text);
      const split = await indexFolder(path, { scanWorkerFile: SCAN_WORKER, tuning: { partBytes } });
      assert.deepEqual(contentsOf(split), contentsOf(await indexFolder(path)));
    });
    await fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  test("finds the lines that hold any needle, of any length", () => {
    const words = (maxLength: number): fc.Arbitrary<string> =>
      fc.string({ unit: fc.constantFrom("a", "b"), minLength: 1, maxLength, size: "max" });
    const property = fc.property(
      fc.array(words(80), { minLength: 1 }),
      fc.array(fc.nat()),
      words(14),
      (lines, cuts, other) => {
        const text = lines.join("\n");
        const needles = [
          other,
          ...cuts.map((cut) => lines[cut % lines.length]?.slice(cut % 23, 23 + (cut % 57)) ?? ""),
        ];
        writeFileSync(path, text);
        const offsets = new ByteSearch(needles, kernel).offsetsIn({ path, from: 0, to: text.length });
        const found = new Set([...offsets].map((offset) => text.slice(0, offset).split("\n").length - 1));
        const expected = lines.flatMap((line, n) => (needles.some((it) => it !== "" && line.includes(it)) ? [n] : []));
        assert.deepEqual([...found], expected);
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });
});
