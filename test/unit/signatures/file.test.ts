import assert from "node:assert/strict";
import fc from "fast-check";
import { problemsOf } from "../../../src/signatures/check";
import { parseSignatureFile } from "../../../src/signatures/file";

const GOOD = "  - { id: good, title: Good, pattern: all is well, meaning: Fine. }";

/** Puts the lines from line 3 on, ahead of a sound signature, and checks the one problem and what is kept. */
function check(lines: string[], line: number, message: RegExp, kept = ["good"]): void {
  const file = parseSignatureFile("team.yaml", ["version: 1", "signatures:", ...lines, GOOD].join("\n"));
  const problems = problemsOf([], [file]);
  assert.deepEqual(
    problems.map((problem) => [problem.file, problem.line]),
    [["team.yaml", line]],
  );
  assert.match(problems[0]?.message ?? "", message);
  assert.deepEqual(
    file.signatures.map(({ signature }) => signature.id),
    kept,
  );
}

function faulty(...more: string[]): string[] {
  return ["  - id: bad", "    title: Bad", "    meaning: Bad.", ...more.map((line) => `    ${line}`)];
}

suite("signature files", () => {
  test("fill in defaults", () => {
    const [defined] = parseSignatureFile("team.yaml", `version: 1\nsignatures:\n${GOOD}`).signatures;
    assert.deepEqual(defined, {
      line: 3,
      matches: [],
      ignores: [],
      signature: {
        id: "good",
        title: "Good",
        patterns: ["all is well"],
        analyses: [{ literals: ["all is well"], specificity: 11 }],
        unless: [],
        components: [],
        priority: 0,
        role: "symptom",
        reach: "pod",
        meaning: "Fine.",
        next: "",
        source: "",
        explains: [],
        withinSeconds: 300,
        endedBy: [],
        harmlessAtStartup: false,
      },
    });
  });

  test("may be JSON, with tabs, a byte order mark and Windows line ends", () => {
    const signature = { id: "a", title: "A", pattern: ["first \\d+", "other"], meaning: "M", within: "2h" };
    const json = JSON.stringify({ version: 1, signatures: [signature], mute: ["b"] }, null, "\t");
    const file = parseSignatureFile("team.json", `\uFEFF${json.replaceAll("\n", "\r\n")}`);
    assert.deepEqual(file.problems, []);
    assert.equal(file.signatures[0]?.signature.withinSeconds, 7200);
    assert.deepEqual(file.mutes, [{ id: "b", line: 16 }]);
  });

  test("may be empty", () => {
    for (const text of ["", "# Nothing yet.\n", "version: 1\nsignatures:\n"]) {
      assert.deepEqual(parseSignatureFile("a", text), { file: "a", signatures: [], mutes: [], problems: [] });
    }
  });

  test("from a newer version are refused whole", () => {
    const { signatures, problems } = parseSignatureFile("a", `# Ours.\nversion: 2\nsignatures:\n${GOOD}`);
    assert.deepEqual(signatures, []);
    assert.equal(problems[0]?.line, 2);
    assert.match(problems[0].message, /version 2.*Update Prowlens/);
  });

  test("without a version still work, and say what is missing", () => {
    const { signatures, problems } = parseSignatureFile("a", `signatures:\n${GOOD}`);
    assert.equal(signatures.length, 1);
    assert.match(problems[0]?.message ?? "", /version: 1/);
  });

  test("of the wrong shape say what is expected", () => {
    const messageOf = (text: string): string => parseSignatureFile("a", text).problems[0]?.message ?? "";
    assert.match(messageOf("- id: a"), /a list under "signatures:"/);
    assert.match(messageOf("version: 1\nsignature: []"), /Unknown key "signature"/);
    assert.match(messageOf("version: 1\nmute: disk-full"), /must be a list/);
    assert.match(messageOf("version: 1\nsignatures: *nowhere"), /Not valid YAML/);
  });

  test("never make the parser throw", () => {
    const piece = fc.constantFrom(
      "version: 1\n",
      "signatures:\n",
      "mute:",
      "  - ",
      "id: ",
      "pattern: ",
      "[",
      '"',
      "*a",
      "\n",
    );
    const text = fc.array(fc.oneof(piece, fc.string({ maxLength: 4 }))).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, (each) => parseSignatureFile("a", each).problems.every(({ line }) => line >= 1)),
      { seed: 1, numRuns: 500 },
    );
  });
});

suite("a faulty signature is reported at its line, and the others work", () => {
  test("missing key", () => check(faulty(), 3, /"bad" is not used: "pattern" is missing/));
  test("unknown key", () => check(faulty("pattern: broken", "colour: red"), 7, /"colour" is not one of the keys/));
  test("unknown role", () => check(faulty("pattern: broken", "role: root"), 7, /"role".*"cause"/));
  test("bad duration", () => check(faulty("pattern: broken", "within: 5"), 7, /such as 30s/));
  test("not a mapping", () => check(["  - just text"], 3, /must have the keys/));
  test("bad expression in a list", () =>
    check(faulty("pattern:", "  - broken", "  - open(ed"), 8, /Unterminated group/));
  test("bad unless", () => check(faulty("pattern: broken", "unless: '[a'"), 7, /"unless"/));
  test("inline flag", () => check(faulty("pattern: (?i)broken"), 6, /case-sensitive/));
  test("no literal", () => check(faulty("pattern: broken|\\d+"), 6, /at least 4 characters/));
  test("exponential", () => check(faulty("pattern: broken (\\w+\\s?)*$"), 6, /exponential/));
  test("YAML escape", () => check(faulty('pattern: "broken \\d"'), 6, /single quotes/));
  test("repeated id", () => check([GOOD], 4, /already defined on line 3/));
});

suite("a doubtful signature is reported and kept", () => {
  const both = ["bad", "good"];
  test("unknown effect", () => check(faulty("pattern: broken", "explains: [nothing]"), 3, /explains "nothing"/, both));
  test("unknown end", () => check(faulty("pattern: broken", "endedBy: [nothing]"), 3, /ended by "nothing"/, both));
  test("missed example", () => check(faulty("pattern: broken", "matches: whole"), 3, /does not match/, both));
  test("matched counter-example", () =>
    check(faulty("pattern: broken", "ignores: unbroken"), 3, /should ignore/, both));

  test("unknown mute", () => {
    assert.deepEqual(problemsOf([], [parseSignatureFile("a", "version: 1\nmute:\n  - nothing")]), [
      { file: "a", line: 3, message: 'There is no signature "nothing" to mute.' },
    ]);
  });
});
