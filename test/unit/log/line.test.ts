import assert from "node:assert/strict";
import { stripAnsi } from "../../../src/log/ansi";
import { parseLine } from "../../../src/log/line";
import { SAMPLES } from "./samples";

function read(text: string): object {
  const { stamp, level, host, component, source, message } = parseLine(text);
  const time = stamp && `${stamp.clock} ${stamp.clock === "boot" ? stamp.ms : new Date(stamp.ms).toISOString()}`;
  const reading = { time, level, host, component, source, message };
  return Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== null));
}

suite("parseLine", () => {
  for (const [name, [text, expected]] of Object.entries(SAMPLES)) {
    test(`reads ${name}`, () => assert.deepEqual(read(text), expected));
  }

  test("tells what an event is about", () => {
    const about = (event: string): unknown => parseLine(`At 2026-03-04 10:00:01 +0000 UTC - event for ${event}`).about;
    assert.deepEqual(about("web-0: {kubelet node-a} Pulled: ok"), [{ kind: "pod", value: "web-0" }]);
    assert.deepEqual(about("node-a: {kubelet node-a} Rebooted: ok"), [{ kind: "node", value: "node-a" }]);
    assert.deepEqual(parseLine("shop  5s  Normal  Pulled  pod/web-0  ok").about, [
      { kind: "pod", value: "shop/web-0" },
    ]);
    const kinds = { "deployment-controller": "deployment", volume_expand: "persistentvolumeclaim", quux: "object" };
    for (const [source, kind] of Object.entries(kinds))
      assert.deepEqual(about(`web: {${source} } Changed: up`), [{ kind: "object", value: `${kind}//web` }]);
  });

  test("leaves out a value that is nested too deeply to print", () => {
    const deep = "[".repeat(50_000) + "]".repeat(50_000);
    assert.equal(parseLine(`{"level":"info","msg":"x","deep":${deep}}`).message, "x deep={...}");
  });
});

suite("stripAnsi", () => {
  test("removes colours, cursor moves, titles and links", () => {
    const text = "\x1b[1;38;5;9ma\x1b[0m\x1b[2K\x1b(Bb\x1b]0;title\x07\x1b]8;;http://x\x1b\\c";
    assert.equal(stripAnsi(text), "abc");
  });

  test("removes colours whose escape byte was dropped, and keeps durations", () => {
    assert.equal(stripAnsi("[38;5;9m[FAILED][0m rate[5m]"), "[FAILED] rate[5m]");
    assert.equal(stripAnsi("took [0m3s] of [5m max]"), "took [0m3s] of [5m max]");
  });

  test("removes colours whose escape byte was replaced, and keeps brackets", () => {
    assert.equal(stripAnsi("\ufffd[1mSTEP\ufffd[0m: [5m] [It]"), "STEP: [5m] [It]");
  });
});
