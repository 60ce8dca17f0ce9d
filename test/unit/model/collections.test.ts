import assert from "node:assert/strict";
import { distinctBy, median, RecentValues } from "../../../src/model/collections";

suite("collections", () => {
  test("of items that share a key, the first is kept in its place", () => {
    assert.deepEqual(
      distinctBy(["b1", "a1", "b2", "c1", "a2"], (item) => item[0]),
      ["b1", "a1", "c1"],
    );
  });

  test("a median orders by number, and of two middle values takes the greater", () => {
    assert.deepEqual([median([]), median([100, 9, 10]), median([4, 1, 3, 2])], [undefined, 10, 3]);
  });

  test("the value that was used longest ago is the one to be made again", () => {
    const recent = new RecentValues<string, number>(2);
    const made: string[] = [];
    for (const key of "abacab") recent.get(key, () => made.push(key));
    assert.deepEqual(made, ["a", "b", "c", "b"]);
  });
});
