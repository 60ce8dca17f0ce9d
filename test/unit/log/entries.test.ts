import assert from "node:assert/strict";
import { readEntries } from "../../../src/log/entries";
import { RECORDS } from "./records";
import { KLOG } from "./samples";

const CARRIERS: Record<string, (line: string) => string> = {
  bare: (line) => line,
  "with CRLF": (line) => `${line}\r`,
  "in the journal": (line) => `Mar 04 10:00:01.000000 node-a app[812]: ${line.replaceAll("\t", " ".repeat(8))}`,
  "in CRI": (line) => `2026-03-04T10:00:01Z stderr F ${line}`,
  "in docker's JSON": (line) => JSON.stringify({ log: `${line}\n`, stream: "stderr", time: "2026-03-04T10:00:01Z" }),
  "behind bootstrap.py": (line) => `W0304 10:00:01.000] ${line}`,
};

function lengths(lines: string[]): number[] {
  return [...readEntries(lines)].map(({ line, endLine }) => endLine - line + 1);
}

function messages(lines: string[]): string[] {
  return [...readEntries(lines)].map(({ message }) => message);
}

suite("readEntries", () => {
  for (const [name, [lines, expected]] of Object.entries(RECORDS)) {
    for (const [carried, carry] of Object.entries(CARRIERS)) {
      test(`groups ${name}, ${carried}`, () => assert.deepEqual(lengths(lines.map(carry)), expected));
    }
  }

  test("shows an OOM report at its kill, as an error", () => {
    const [lines = []] = RECORDS["an OOM report"] ?? [];
    const [report] = readEntries(
      lines.map((line) => `[  12.000000] ${line}`),
      101,
    );
    assert.deepEqual([report?.line, report?.tellingLine, report?.level], [101, 105, "error"]);
    assert.equal(report?.message, lines.slice(0, 5).join("\n"));
  });

  test("ends an OOM report whose kill was lost", () =>
    assert.deepEqual(
      lengths(["[ 12.000] db invoked oom-killer: x", "[ 12.001] CPU: 1", "[ 99.000] eth0: up"]),
      [2, 1],
    ));

  test("never joins the lines of two writers", () => {
    const lines = [
      "Mar 04 10:00:01 node-a app[812]: panic: boom",
      "Mar 04 10:00:01 node-a app[900]: goroutine 1 [running]:",
    ];
    assert.deepEqual(lengths(lines), [1, 1]);
  });

  test("joins the lines that the journal indents", () =>
    assert.deepEqual(
      lengths(["Mar 04 10:00:01 node-a app[812]: one", `${" ".repeat(33)}ERROR: two`, "-- Reboot --"]),
      [2, 1],
    ));

  test("keeps a failure that follows a quoted journal line", () =>
    assert.deepEqual(lengths(["Mar 04 10:00:01 node-a app[812]: one", "  [FAILED] no pods"]), [1, 1]));

  test("joins a split line before reading it, wherever it was cut", () => {
    for (const whole of [KLOG, '{"level":"error","ts":"2026-03-04T10:00:00Z","msg":"disk is full"}']) {
      const [expected] = readEntries([`2026-03-04T10:00:01Z stderr F ${whole}`]);
      for (let cut = 1; cut < whole.length; cut++) {
        const pieces = [
          `2026-03-04T10:00:01Z stderr P ${whole.slice(0, cut)}`,
          `2026-03-04T10:00:02Z stderr F ${whole.slice(cut)}`,
        ];
        assert.deepEqual([...readEntries(pieces)], [{ ...expected, endLine: 2 }], `cut at ${cut}`);
      }
    }
  });

  test("joins docker's split lines", () => {
    const lines = ["one ", "two ", "three\n", "cut"].map((log) => JSON.stringify({ log, stream: "stdout" }));
    assert.deepEqual(messages(lines), ["one two three", "cut"]);
  });

  test("joins pieces around a line of the other stream, unless that would hide an error", () => {
    const read = (...lines: string[]): string[] => messages(lines.map((line) => `2026-03-04T10:00:01Z ${line}`));
    assert.deepEqual(read("stdout P one", "stderr F other", "stdout F two"), ["onetwo\nother"]);
    assert.deepEqual(read("stdout P one", "stderr F ERROR: other", "stdout F two"), ["one", "ERROR: other", "two"]);
    assert.deepEqual(read("stdout P one", "stderr F other", "stderr F more"), ["one", "other", "more"]);
  });

  test("reads the rest of an OOM report as one entry after another unit's line", () => {
    const [report = []] = RECORDS["an OOM report"] ?? [];
    const kernel = report.map((line) => `Mar 04 10:00:01 node-a kernel: ${line}`);
    for (const cut of [1, 2, 3]) {
      const lines = kernel.toSpliced(cut, 0, `Mar 04 10:00:01 node-a kubelet[812]: ${KLOG}`);
      const rest = [...readEntries(lines)][2];
      assert.deepEqual([rest?.line, rest?.tellingLine, rest?.endLine, rest?.level], [cut + 2, 6, 6, "error"]);
    }
  });

  test("reads the rest of a panic as one entry after another unit's line", () => {
    const stack = ["main.run()", "\t/src/a.go:1 +0x1", "", "goroutine 2 [select]:", "main.wait()"];
    const lines = ["panic: boom", "", ...stack].map((line) => `Mar 04 10:00:01 node-a app[812]: ${line}`);
    assert.deepEqual(lengths(lines.toSpliced(2, 0, "Mar 04 10:00:01 node-a systemd[1]: Started db.")), [2, 1, 5]);
  });

  test("goes on in a new entry after 5,000 lines", () =>
    assert.deepEqual(lengths(["panic: boom", ...Array<string>(5009).fill("\t/src/a.go:1 +0x1")]), [5000, 10]));
});
