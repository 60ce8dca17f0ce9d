import assert from "node:assert/strict";
import { fillFinding } from "../../../src/analysis/causes/title";

suite("a cause's title", () => {
  test("drops a bracketed part whose field is unknown", () =>
    assert.equal(fillFinding("kubelet[ on {node}] lost[ {name}]", { node: "a", name: null }), "kubelet on a lost"));

  test("shortens long names before its own words", () => {
    const title = fillFinding("Image {image} does not exist", { image: "x".repeat(300) });
    assert.ok(title.length <= 100 && /x…x+ does not exist$/.test(title), title);
  });

  test("takes a field's text as it is", () =>
    assert.equal(fillFinding("{a} {constructor}", { a: "{b} $&" }), "{b} $& the constructor"));
});
