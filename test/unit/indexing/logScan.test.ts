import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { burstsIn } from "../../../src/indexing/ask/bursts";
import type { Means } from "../../../src/indexing/ask/storedPart";
import { tiesAskedFor } from "../../../src/indexing/ask/ties";
import { HIT, TIE } from "../../../src/indexing/kernel/flags";
import { kernelAt } from "../../../src/indexing/kernel/kernel";
import { ByteSearch, readerOf } from "../../../src/indexing/read/search";
import { Scanner } from "../../../src/indexing/scan/scanner";
import { scanPart } from "../../../src/indexing/scan/scanPart";
import { surveyOf } from "../../../src/indexing/survey";
import { TIE_LITERALS } from "../../../src/log/ties";
import { builtKernel } from "../../support/kernel";
import { builtInCatalogue, emptyFolder, indexFolder } from "../../support/run";
import { logText } from "./logText";
import { contentsOf, places, START } from "./support";

const SEED = 20260102;
const RUNS = Number(process.env.PROPERTY_RUNS ?? 100);
const NO_SEARCH = { ids: [], needles: [], shapes: [], window: undefined, limit: 0 };
const folder = emptyFolder();
const path = join(folder, "kubelet.log");

/** All that a scan finds, and that questions then read by it. */
function factsOf(text: string, scanner: Scanner): unknown {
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
  const survey = surveyOf({ file, text: { path, size } });
  assert.ok(!("reason" in survey));
  const clock = { reference: START, zoneOffsetMs: 3_600_000, bootTime: null };
  const job = { file, survey: { ...survey, content: "log" as const }, clock, from: 0, to: size };
  const { summary, detail } = scanPart(job, scanner);
  const part = { job, shelf: { pack: randomUUID(), slot: 0, sections: {} }, ...summary };
  const means: Means = { ...scanner, read: (_, section) => detail[section] };
  return {
    summary: { ...summary, notable: null },
    blocks: detail.blocks,
    shapes: [...detail.shapes],
    handovers: detail.handovers,
    bursts: burstsIn(part, { window: undefined, shapes: undefined, perShape: Infinity, favoured: NO_SEARCH }, means),
    tied: [...new Set(tiesAskedFor({ part, keys: null }, means).map(({ tie }) => JSON.stringify(tie)))].sort(),
  };
}

suite("the scan of a log", () => {
  test("gives the plain reader's facts, wherever a chunk ends", async () => {
    const kernel = kernelAt(await builtKernel());
    const [plain, ...scanners] = [0, 90, 301, 1000, undefined].map(
      (bytes) => new Scanner(builtInCatalogue(), kernel, bytes),
    );
    const property = fc.property(logText, (text) => {
      const expected = factsOf(text, plain);
      for (const scanner of scanners) assert.deepEqual(factsOf(text, scanner), expected);
    });
    fc.assert(property, { seed: SEED, endOnFailure: true, numRuns: RUNS * 2 });
  });

  test("tells a literal from its twin with other hexadecimal digits, whichever comes first", async () => {
    const kernel = kernelAt(await builtKernel());
    const scanner = new Scanner(builtInCatalogue(), kernel);
    const literals = [...scanner.catalogue.literals, ...TIE_LITERALS];
    const message = fc
      .array(fc.constantFrom(...literals), { minLength: 1, maxLength: 9 })
      .map((some) => some.join(" "));
    const property = fc.property(message, fc.array(fc.boolean(), { minLength: 2, maxLength: 5 }), (text, twins) => {
      const messages = twins.map((isTwin) => `x ${isTwin ? text.replace(/[\da-f]/g, "7") : text} x`);
      const log = messages.map((one) => `I0102 15:04:05.123456       1 main.go:1] ${one}\n`).join("");
      scanner.readMessages(kernel.run.readLines(kernel.chunk.write(log)), 0);
      assert.deepEqual(
        messages.map((_, line) => (kernel.flags[line] & (HIT | TIE)) !== 0),
        messages.map((one) => literals.some((literal) => one.includes(literal))),
      );
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS * 2 });
  });

  test("filters out no id, shape or pod that reading everything finds", async () => {
    const ids = ["11111111-aaaa-4bbb-8ccc-000000000001", "a1".repeat(32), "shop/web-1"];
    const property = fc.asyncProperty(logText, async (text) => {
      writeFileSync(path, text);
      const index = await indexFolder(path);
      const all = [...index.entries("kubelet.log")];
      for (const id of ids) {
        const found = new Set(places((await index.readEntries({ ids: [id] })).entries));
        const naming = all.filter(({ message }) => new RegExp(`${id}(?![a-z0-9])`, "i").test(message));
        assert.deepEqual(
          places(naming).filter((place) => !found.has(place)),
          [],
        );
      }
      const { by } = await index.readEntries({ shapes: [...index.shapes().keys()] });
      for (const { id, count } of index.shapes().values()) {
        assert.deepEqual(places(by.get(id) ?? []), places(all.filter(({ shape }) => shape === id)));
        assert.equal(by.get(id)?.length, count);
      }
      const pod = { kind: "pod", value: "shop/web-0" } as const;
      const alone = index.identity.podsOf(pod);
      const other = await indexFolder(path);
      await other.readPods();
      assert.deepEqual(alone, other.identity.podsOf(pod));
    });
    await fc.assert(property, { seed: SEED, endOnFailure: true, numRuns: RUNS });
  });

  test("gives the same index wherever a file is split between workers", async () => {
    const property = fc.asyncProperty(logText, fc.integer({ min: 200, max: 3000 }), async (text, partBytes) => {
      writeFileSync(path, text);
      const split = await indexFolder(path, { tuning: { partBytes } });
      assert.deepEqual(await contentsOf(split), await contentsOf(await indexFolder(path)));
    });
    await fc.assert(property, { seed: SEED, endOnFailure: true, numRuns: RUNS / 2 });
  });

  test("finds the lines that hold each needle, of any length", async () => {
    const kernel = kernelAt(await builtKernel());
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
        const found = new ByteSearch(needles, kernel).offsetsIn(readerOf(Buffer.from(text)), [
          { from: 0, to: text.length },
        ]);
        needles.forEach((needle, index) => {
          assert.deepEqual(
            (found[index] ?? []).map((offset) => text.slice(0, offset).split("\n").length - 1),
            lines.flatMap((line, n) => (needle !== "" && line.includes(needle) ? [n] : [])),
          );
        });
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });
});
