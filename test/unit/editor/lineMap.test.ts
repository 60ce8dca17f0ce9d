import assert from "node:assert/strict";
import { contiguousLines, linesWithCarriageReturns, scatteredLines } from "../../../src/editor/runs/lineMap";

suite("The rows of a document", () => {
  test("count from a window's first line", () => {
    const lines = contiguousLines({ file: "a", fromLine: 100, toLine: 109 });
    assert.deepEqual([lines.lineAt(9), lines.lineAt(10)], [{ file: "a", line: 109 }, undefined]);
    assert.deepEqual([lines.rowOf({ file: "a", line: 101 }), lines.rowOf({ file: "b", line: 101 })], [1, undefined]);
    assert.deepEqual(lines.spans(5, 50), [{ file: "a", fromLine: 105, toLine: 109 }]);
  });

  test("give one span for each file of a merged log", () => {
    const lines = scatteredLines([null, { file: "a", line: 7 }, { file: "b", line: 2 }, { file: "a", line: 3 }]);
    assert.equal(lines.lineAt(0), undefined);
    assert.deepEqual(lines.spans(0, 3), [
      { file: "a", fromLine: 3, toLine: 7 },
      { file: "b", fromLine: 2, toLine: 2 },
    ]);
  });

  test("share a line where a lone carriage return splits it", () => {
    const lines = linesWithCarriageReturns("a", "10%\r100%\r\ndone\n");
    assert.deepEqual(
      [0, 1, 2].map((row) => lines.lineAt(row)?.line),
      [1, 1, 2],
    );
    assert.equal(lines.rowOf({ file: "a", line: 2 }), 2);
  });
});
