import assert from "node:assert/strict";
import { GO_DURATION, millisecondsIn } from "../../../src/model/goDuration";

suite("Go's durations", () => {
  const cases = { "1h2m3.5s": 3_723_500, "3m0s": 180_000, "250ms": 250, "1500µs": 2, "12ns": 0 };
  for (const [duration, expected] of Object.entries(cases)) {
    test(`reads ${duration}`, () => {
      assert.match(duration, new RegExp(`^${GO_DURATION}$`));
      assert.equal(millisecondsIn(duration), expected);
    });
  }

  test("takes what is no duration for none", () => {
    assert.deepEqual([undefined, "", "soon", "1.2.3s"].map(millisecondsIn), [0, 0, 0, 0]);
  });
});
