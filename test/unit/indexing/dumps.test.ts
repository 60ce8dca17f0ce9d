import assert from "node:assert/strict";
import { stringify } from "yaml";
import { indexFolder, writeFixture } from "../../support/run";
import { at, contentsOf, runOf } from "./support";

const EVENTS = 2500;
const SMALL_PART_BYTES = 200_000;

const items = Array.from({ length: EVENTS }, (_, number) => ({
  kind: "Event",
  involvedObject: { kind: "Pod", namespace: `shop-${number}`, name: "web" },
  firstTimestamp: new Date(at(number)).toISOString(),
  type: number % 100 === 0 ? "Warning" : "Normal",
  reason: "Failed",
  message: `sandbox ${number} of "a}b[" \\ ${"and so on ".repeat(45)}`,
}));
const list = { apiVersion: "v1", kind: "List", items };

suite("a long dump", () => {
  for (const [form, file, text] of [
    ["indented JSON", "events.json", JSON.stringify(list, null, 4)],
    ["JSON on one line", "events.json", JSON.stringify(list)],
    ["YAML", "events.yaml", stringify(list, { indentSeq: false, lineWidth: 0 })],
  ] as const) {
    test(`in ${form} gives each object once, however many threads share it`, async () => {
      const folder = writeFixture(runOf({ [file]: [text] }));
      const [whole, shared] = [
        await indexFolder(folder),
        await indexFolder(folder, { tuning: { partBytes: SMALL_PART_BYTES } }),
      ];
      assert.deepEqual(
        [...shared.entries(file)].map(({ message }) => message),
        items.map(({ message }) => `Failed: ${message.trimEnd()}`),
      );
      assert.deepEqual(await contentsOf(shared), await contentsOf(whole));
    });
  }
});
