import assert from "node:assert/strict";
import { formatBytes, formatCount, formatDuration, messageOf, shorten } from "../../../src/model/format";

suite("text for people", () => {
  test("a duration has at most two units, and rounds up into the next", () => {
    const durations = [0, 340, 2540, 9990, -47_000, 59_600, 185_000, 3_599_900, 7_800_000, 90_000_000];
    assert.equal(
      durations.map(formatDuration).join(", "),
      "0 ms, 340 ms, 2.5 s, 10 s, 47 s, 1 min, 3 min 5 s, 1 h, 2 h 10 min, 1 d 1 h",
    );
  });

  test("a size never reads 1024 of a unit", () => {
    assert.equal(
      [0, 1023, 1536, 1024 ** 2 - 1, 230 * 1024 ** 2].map(formatBytes).join(", "),
      "0 B, 1023 B, 1.5 KiB, 1 MiB, 230 MiB",
    );
  });

  test("a count agrees with its noun", () => {
    assert.deepEqual(
      [formatCount(1, "file"), formatCount(1_234_567, "entry", "entries")],
      ["1 file", "1,234,567 entries"],
    );
  });

  test("shortening splits no character", () => {
    assert.deepEqual([shorten("abcd", 4), shorten("ab😀cd", 4)], ["abcd", "ab…"]);
  });

  test("an error is told on one line", () => {
    assert.equal(messageOf(new Error("first\n  second\n")), "first second");
  });
});
