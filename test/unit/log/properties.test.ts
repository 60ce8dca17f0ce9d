import assert from "node:assert/strict";
import fc from "fast-check";
import { settle } from "../../../src/log/clock";
import { entitiesIn } from "../../../src/log/entities";
import { readEntries } from "../../../src/log/entries";
import { parseLine } from "../../../src/log/line";
import { templateOf } from "../../../src/log/template";
import { tiesIn } from "../../../src/log/ties";
import { RECORDS } from "./records";
import { SAMPLES } from "./samples";

const SEEDED = { seed: 20260304, numRuns: 500 };
const CLOCK = { reference: Date.UTC(2026, 2, 4), zoneOffsetMs: 0, bootTime: 0 };
const SAMPLE_LINES = Object.values(SAMPLES).map(([line]) => line);
const PREFIXES = [
  "",
  "2026-03-04T10:00:01Z stderr F ",
  "2026-03-04T10:00:01Z stderr P ",
  "Mar 04 10:00:01 a-1 app[812]: ",
];

const sample = fc.constantFrom(...SAMPLE_LINES);
const mangled = fc
  .tuple(sample, fc.nat(150), fc.string({ unit: "binary", maxLength: 3 }), sample, fc.nat(300))
  .map(([one, end, noise, other, start]) => one.slice(0, end) + noise + other.slice(start));
const record = fc.constantFrom(...Object.values(RECORDS).map(([lines]) => lines));
const block = fc
  .tuple(
    fc.constantFrom(...PREFIXES),
    fc.oneof(record, fc.array(fc.oneof(sample, mangled), { maxLength: 3 })),
    fc.nat(12),
  )
  .map(([prefix, lines, length]) => lines.slice(0, length).map((line) => prefix + line));
const log = fc.array(block).map((blocks) => blocks.flat());

/** Runs every reader on one line, and checks what must hold for any input. */
function readAll(text: string): void {
  const { stamp, message } = parseLine(text);
  assert.ok(stamp === null || Number.isFinite(settle(stamp, CLOCK)));
  assert.ok(templateOf(message).length <= 401);
  const names = entitiesIn(message).map(({ kind, value }) => `${kind} ${value}`);
  assert.equal(new Set(names).size, names.length);
  assert.ok(tiesIn(message).every((tie) => Object.keys(tie).length > 0));
  assert.equal([...readEntries(["panic: boom", text, text])].at(-1)?.endLine, 3);
}

suite("any input", () => {
  test("a line cut anywhere is read", () => {
    for (const line of SAMPLE_LINES) {
      for (let end = 0; end < line.length; end++) readAll(line.slice(0, end));
    }
  });

  test("a mangled line is read", () => fc.assert(fc.property(mangled, readAll), SEEDED));

  test("JSON with known keys and values of any type is read", () => {
    const keys =
      "ts time level msg caller log stream auditID requestURI responseStatus user __REALTIME_TIMESTAMP MESSAGE PRIORITY";
    const object = fc.dictionary(fc.constantFrom(...keys.split(" ")), fc.jsonValue({ maxDepth: 2 }));
    fc.assert(
      fc.property(object, (value) => readAll(JSON.stringify(value))),
      SEEDED,
    );
  });

  // A pattern that backtracks would take minutes on these, and the runner would stop it.
  test("a huge line of one repeated piece is read", () => {
    const pieces = [
      " ",
      "\t",
      "a",
      "a.",
      "a-",
      "a_",
      "1",
      "1:",
      "\\",
      '"',
      '\\"',
      "[",
      "{",
      "\x1b]",
      "pod ",
      "pods=[",
      "[ 1.000] ",
      " @ ",
      "sandbox k8s_",
    ];
    const starts = [
      "",
      '{"a":"',
      'level=info msg="',
      "2026-03-04T10:00:01Z\tINFO\t",
      "Mar 04 10:00:01 ",
      "SyncLoop ADD ",
      "INFO: task ",
      "Warning Failed 1s ",
    ];
    for (const start of starts) {
      for (const piece of pieces) readAll(start + piece.repeat(2 ** 18 / piece.length));
    }
  });

  test("every line belongs to exactly one entry", () =>
    fc.assert(
      fc.property(log, (lines) => {
        let next = 1;
        for (const { line, tellingLine, endLine } of readEntries(lines)) {
          assert.ok(line === next && line <= tellingLine && tellingLine <= endLine);
          next = endLine + 1;
        }
        assert.equal(next, lines.length + 1);
      }),
      SEEDED,
    ));

  test("reading may stop and start again at any entry", () =>
    fc.assert(
      fc.property(log, fc.nat(), (lines, choice) => {
        const whole = [...readEntries(lines)];
        const line = whole[choice % whole.length]?.line ?? 1;
        assert.deepEqual(
          [...readEntries(lines.slice(0, line - 1)), ...readEntries(lines.slice(line - 1), line)],
          whole,
        );
      }),
      SEEDED,
    ));
});
