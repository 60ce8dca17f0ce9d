import assert from "node:assert/strict";
import { addTokenHashes, keySieve, sortedHashes } from "../../../src/indexing/identity/tokens";

suite("Which names and ids a part may hold", () => {
  const heldBy = (text: string) => sortedHashes(new Uint32Array(), addTokenHashes(text, new Set()));
  const ids = Array.from({ length: 200 }, (_, number) => String(1000 + number) + "ab".repeat(30));
  const line = `pod="web/server-0" containerID="containerd://${ids[7]}"`;

  test("container ids that end alike are told apart", () => {
    assert.deepEqual(keySieve([ids[6], ids[7]])(heldBy(line)), [ids[7]]);
  });

  test("many keys give what each gives alone, in their order", () => {
    const keys = [...ids, "server-1", "server-0", "web", "--"];
    const alone = keys.flatMap((key) => keySieve([key])(heldBy(line)));
    assert.deepEqual(alone, [ids[7], "server-0", "web", "--"]);
    assert.deepEqual(keySieve(keys)(heldBy(line)), alone);
  });

  test("a part that had too many tokens to list may hold any", () => {
    assert.deepEqual(keySieve(ids)(new Uint32Array()), ids);
  });
});
