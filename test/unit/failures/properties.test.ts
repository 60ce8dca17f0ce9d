import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { readFailures } from "../../../src/failures/read";
import type { Section } from "../../../src/model/failure";
import { failuresIn } from "../../support/failures";

const OPTIONS = { seed: 20260102, numRuns: 150 };

const FILES = ["cases", "runners"].flatMap((folder) => {
  const root = join(__dirname, "../../fixtures", folder);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?:\.txt|\.xml|(?:prowjob|podinfo|report)\.json)$/.test(path))
    .sort()
    .map((path) => ({ name: basename(path), text: readFileSync(join(root, path), "utf8") }));
});
const file = fc.constantFrom(...FILES);

/** A file with some spans cut out, and junk or a part of another file put in their place. */
const mangled = fc
  .tuple(
    file,
    fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(3000),
        fc.oneof(
          fc.string({ unit: "binary" }),
          fc.tuple(file, fc.nat(4000)).map(([{ text }, from]) => text.slice(from, from + 800)),
        ),
      ),
      { maxLength: 6 },
    ),
  )
  .map(([{ name, text }, edits]) => ({
    name,
    text: edits.reduce((edited, [at, length, junk]) => {
      const from = at % (edited.length + 1);
      return edited.slice(0, from) + junk + edited.slice(from + length);
    }, text),
  }));

function assertNested(sections: readonly Section[], fromLine: number, toLine: number): void {
  let earliest = fromLine;
  for (const section of sections) {
    assert.ok(
      earliest <= section.fromLine && section.fromLine <= section.toLine && section.toLine <= toLine,
      section.name,
    );
    assertNested(section.children, section.fromLine, section.toLine);
    earliest = section.toLine;
  }
}

function assertSound(name: string, text: string): void {
  const lines = text.split("\n");
  const facts = readFailures(name, lines);
  assert.deepEqual(JSON.parse(JSON.stringify(facts)), facts);
  const { failures, sections } = failuresIn({ [name]: text }, { result: "FAILURE" });
  for (const { at, block, window, reasons } of failures.flatMap(({ attempts }) => attempts)) {
    for (const { line } of [at, ...reasons]) assert.ok(line >= 1 && line <= lines.length, `There is no line ${line}.`);
    assert.ok(block.fromLine <= at.line && at.line <= block.toLine, "The failure lies outside its block.");
    assert.ok(window === null || window.from <= window.to);
  }
  assertNested(sections.get(name) ?? [], 1, lines.length);
}

suite("Failures in damaged files", () => {
  test("a file cut anywhere gives places that exist", () =>
    fc.assert(
      fc.property(file, fc.nat(), ({ name, text }, at) => assertSound(name, text.slice(0, at % text.length))),
      OPTIONS,
    ));

  test("so does a mangled one", () =>
    fc.assert(
      fc.property(mangled, ({ name, text }) => assertSound(name, text)),
      OPTIONS,
    ));

  test("so does one piece repeated without end", () => {
    const pieces = [
      " ",
      "[",
      "{",
      '{"a":',
      "<a>",
      "S",
      "•",
      "a/",
      "1",
      "x.go:1",
      "[It] ",
      "--- FAIL: T/",
      "INFO[2026-01-02T10:00:00Z] ",
    ];
    for (const name of ["build-log.txt", "podinfo.json"]) {
      for (const piece of pieces) assertSound(name, `${piece.repeat(20_000)}\n`.repeat(3));
    }
  });

  test("CRLF changes nothing", () => {
    for (const { name, text } of FILES) {
      assert.deepEqual(
        readFailures(
          name,
          text.split("\n").map((line) => `${line}\r`),
        ),
        readFailures(name, text.split("\n")),
        name,
      );
    }
  });

  test("the order of the files changes nothing", () => {
    const entries = FILES.slice(0, 20).map(({ name, text }, index) => [`${index}/${name}`, text] as const);
    const expected = failuresIn(Object.fromEntries(entries));
    fc.assert(
      fc.property(fc.shuffledSubarray(entries, { minLength: entries.length }), (shuffled) =>
        assert.deepEqual(failuresIn(Object.fromEntries(shuffled)), expected),
      ),
      { ...OPTIONS, numRuns: 10 },
    );
  });
});
