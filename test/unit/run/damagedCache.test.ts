import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { openRunFolder } from "../../../src/run/open";
import { openText } from "../../../src/run/text";
import { unpackOnce } from "../../../src/run/unpack/store";
import { draftPrefix, storesOf } from "../../../src/run/unpack/storeFolders";
import { fileOf, folderOf, tarOf, zipOf } from "../../support/folders";
import { contents } from "../../support/runContents";

const RUN = { "artifacts/kubelet.log": "kubelet\n", "build-log.txt": "build\n" };

const copiesIn = (cacheDir: string, name: RegExp): string[] =>
  readdirSync(cacheDir, { recursive: true, encoding: "utf8" })
    .filter((file) => name.test(file))
    .map((file) => path.join(cacheDir, file));

suite("a damaged cache", () => {
  const damages: Record<string, (log: string) => void> = {
    deleted: (log) => rmSync(log),
    emptied: (log) => truncateSync(log),
    "overwritten with as many bytes": (log) => writeFileSync(log, "KUBELET\n"),
    "joined by another": (log) => writeFileSync(`${log}.1`, "stray\n"),
  };
  for (const [name, damage] of Object.entries(damages)) {
    test(`whose unpacked log was ${name} gives the archive's own text`, async () => {
      const inRun = folderOf({ "logs.tar": tarOf({ "inner.tar": tarOf(RUN) }) });
      for (const run of [fileOf("a.tgz", gzipSync(tarOf(RUN))), fileOf("a.zip", await zipOf(RUN)), inRun]) {
        const cacheDir = folderOf();
        const whole = await contents(run, cacheDir);
        damage(copiesIn(cacheDir, /\.log$/)[0] ?? assert.fail());
        assert.deepEqual(await Promise.all([contents(run, cacheDir), contents(run, cacheDir)]), [whole, whole]);
        assert.deepEqual(copiesIn(cacheDir, /partial/), []);
      }
    });
  }

  test("is mended for a file that is cut while its run is open", async () => {
    const cacheDir = folderOf();
    const { root, files, unpacking } = await openRunFolder(folderOf({ "logs.tar": tarOf(RUN) }), cacheDir);
    truncateSync(copiesIn(cacheDir, /\.log$/)[0] ?? assert.fail(), 3);
    const text = await openText(root, files[0] ?? assert.fail(), unpacking);
    assert.equal("path" in text && readFileSync(text.path, "utf8"), "kubelet\n");
  });

  test("loses the drafts of dead processes and old ones, and keeps one that is being written", async () => {
    const store = path.join(folderOf(), "unpacked");
    const { pid } = spawnSync(process.execPath, ["--version"]);
    const [live, old] = [`${draftPrefix("a")}x`, "b.partial-x"];
    for (const name of [live, old, live.replace(`-${process.pid}-`, `-${pid}-`)])
      mkdirSync(path.join(store, name), { recursive: true });
    utimesSync(path.join(store, old), 0, 0);
    await openRunFolder(folderOf(RUN), path.dirname(store));
    assert.deepEqual(readdirSync(store), [live]);
  });
});

suite("a full cache disk", () => {
  const full = Object.assign(new Error("write failed"), { code: "ENOSPC" });

  test("moves the copy to the temporary folder, where it is found again", async () => {
    const [source, cacheDir] = [fileOf("a.gz", ""), folderOf()];
    const copy = await unpackOnce(source, "text", cacheDir, async (target) => {
      writeFileSync(target, "text");
      return target.startsWith(cacheDir) ? Promise.reject(full) : [];
    });
    assert.deepEqual(await unpackOnce(source, "text", cacheDir, () => assert.fail()), copy);
    assert.deepEqual([readFileSync(copy.path, "utf8"), readdirSync(path.join(cacheDir, "unpacked"))], ["text", []]);
    rmSync(path.dirname(copy.path), { recursive: true });
  });

  test("is named, with the temporary folder, when both are full", async () => {
    const cacheDir = folderOf();
    const places = storesOf(cacheDir).map(({ folder }) => `${folder} (the disk is full)`);
    await assert.rejects(
      unpackOnce(fileOf("a.gz", ""), "text", cacheDir, () => Promise.reject(full)),
      ({ message }: Error) => message.includes(places.join(" or in ")),
    );
  });
});
