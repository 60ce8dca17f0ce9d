import assert from "node:assert/strict";
import { median } from "../../../src/model/collections";

suite("collections", () => {
  test("a median orders by number, and of two middle values takes the greater", () => {
    assert.deepEqual([median([]), median([100, 9, 10]), median([4, 1, 3, 2])], [undefined, 10, 3]);
  });
});
