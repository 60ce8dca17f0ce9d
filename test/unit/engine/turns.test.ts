import assert from "node:assert/strict";
import { type Priority, Turns } from "../../../src/engine/turns";

suite("turns on a thread", () => {
  test("an urgent task overtakes those that already wait, and idle ones come last", async () => {
    const turns = new Turns();
    const order: string[] = [];
    const task = (name: string, priority: Priority) => turns.take(priority).then(() => order.push(name));
    await Promise.all([
      task("reading ahead", "idle"),
      task("first lens", "normal").then(() => task("hover", "urgent")),
      task("second lens", "normal"),
    ]);
    assert.deepEqual(order, ["first lens", "hover", "second lens", "reading ahead"]);
  });
});
