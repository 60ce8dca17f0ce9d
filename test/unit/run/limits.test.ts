import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../../../src/run/limits";
import { openRunFolder } from "../../../src/run/open";
import { fileOf, folderOf, tarOf, zipOf } from "../../support/folders";
import { contents } from "../../support/runContents";

const filesNamed = (count: number, name: (n: number) => string): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), "x\n"]));

suite("the limits on unpacking, made small", () => {
  const real = { ...LIMITS };
  setup(() => Object.assign(LIMITS, { files: 20, alwaysUnpackedBytes: 2 ** 20, packingRatio: 2 }));
  teardown(() => Object.assign(LIMITS, real));

  test("an archive of too many files or folders is refused, and leaves nothing", async () => {
    const many = filesNamed(21, (n) => `${n}.log`);
    const deep = filesNamed(4, (n) => `${n}/a/b/c/d/e.log`);
    for (const packed of [await zipOf(many), gzipSync(tarOf(many)), await zipOf(deep), tarOf(deep)]) {
      const cacheDir = folderOf();
      await assert.rejects(openRunFolder(fileOf("run", packed), cacheDir), /it holds more than 20 files and folders/);
      assert.deepEqual(readdirSync(path.join(cacheDir, "unpacked")), []);
    }
  });

  test("hard links count as the copies that they become", () => {
    const links = [1, 2, 3].map((n) => ({ path: `${n}.log`, type: "Link", linkpath: "a.log" }) as const);
    const archive = Buffer.concat([tarOf({ "a.log": "x".repeat(400_000) }).subarray(0, -1024), tarOf({}, links)]);
    return assert.rejects(contents(fileOf("a.tar", archive)), /unpacks to more than 1 MiB/);
  });

  test("archives in an archive share the limit on files", async () => {
    const inner = tarOf(filesNamed(12, (n) => `${n}.log`));
    const { texts, skipped } = await contents(fileOf("a.tar", tarOf({ "1.tar": inner, "2.tar": inner })));
    assert.equal(Object.keys(texts).length, 12);
    assert.match(skipped.join("\n"), /^2\.tar: .*the run's archives hold more than 20 files and folders\.$/);
  });

  test("packed files that each keep to the limit on size share the run's", async () => {
    const packed = gzipSync("x\n".repeat(450_000));
    const members = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.log.gz`, packed]));
    const { texts, skipped } = await contents(fileOf("a.tar", tarOf(members)));
    assert.deepEqual(Object.keys(texts), ["1.log.gz", "2.log.gz", "3.log.gz", "4.log.gz"]);
    assert.match(skipped.join("\n"), /^5\.log\.gz: .*the run unpacks to more than 4 MiB.*\n6\.log\.gz: /);
  });
});
