import assert from "node:assert/strict";
import fc from "fast-check";
import { literalFinder } from "../../../src/signatures/literalFinder";
import { analysePattern } from "../../../src/signatures/pattern";

function literalsOf(pattern: string): string[] | undefined {
  const analysis = analysePattern(pattern);
  return "literals" in analysis ? analysis.literals : undefined;
}

suite("a pattern's literals", () => {
  const cases: [string, string, string[] | undefined][] = [
    ["are its rarest fixed text", "container \\w+ is wedged", ["is wedged"]],
    ["cover every alternative", "disk is full|out of inodes", ["disk is full", "out of inodes"]],
    ["reach across a small group", "(?:read|write) stall", ["read stall", "write stall"]],
    ["stop at quotes and equals signs", 'name="x" already reserved', ["already reserved"]],
    ["never come from an optional part", "(?:a very long preamble \\d+ )?gone", ["gone"]],
    ["never come from a lookaround", "stuck(?! for a good reason)", ["stuck"]],
    ["do not exist when one alternative has none", "wedged|\\d+", undefined],
  ];
  for (const [name, pattern, expected] of cases) {
    test(name, () => assert.deepEqual(literalsOf(pattern), expected));
  }

  test("occur in every text that it matches", () => {
    const atom = fc.constantFrom(
      "abcd",
      "ab",
      "efgh",
      "x?",
      "\\d+",
      "(?:ijkl|mn)",
      "(opqr)?",
      "(?:stuv)+",
      "[wz]",
      '"',
      "|",
    );
    const samples = fc
      .array(atom, { minLength: 1, maxLength: 7 })
      .map((atoms) => atoms.join(""))
      .chain((pattern) => fc.tuple(fc.constant(pattern), fc.stringMatching(new RegExp(`^(?:${pattern})$`))));
    fc.assert(
      fc.property(samples, ([pattern, text]) => literalsOf(pattern)?.some((literal) => text.includes(literal)) ?? true),
      { seed: 1, numRuns: 500 },
    );
  });

  test("are found exactly where includes() finds them", () => {
    const word = (minLength: number): fc.Arbitrary<string> =>
      fc.string({ unit: fc.constantFrom("a", "b", "š"), minLength });
    fc.assert(
      fc.property(fc.uniqueArray(word(4)), word(20), (literals, text) => {
        const found = literalFinder(literals.map((literal): [string, string] => [literal, literal]))(text);
        assert.deepEqual(found, new Set(literals.filter((literal) => text.includes(literal))));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

suite("nested repetition", () => {
  test("is refused when nothing ends a round", () => {
    for (const group of ["(a+)+", "(.*)*", "(\\w+\\s?)+", "(?:a|b+)*"]) {
      assert.equal(literalsOf(`stuck ${group}`), undefined, group);
    }
  });

  test("is accepted with a separator", () => {
    assert.deepEqual(literalsOf("stuck (?:\\w+,)+"), ["stuck"]);
  });
});
