import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { openRunFolder } from "../../../src/run/open";
import { openText } from "../../../src/run/text";
import { fileOf, folderOf, tarOf, under, zipOf } from "../../support/folders";
import { contents } from "../../support/runContents";

const RUN = { "artifacts/node-a/kubelet.log": "kubelet\n".repeat(300), "build-log.txt": "build\n".repeat(300) };

suite("opening a folder", () => {
  test("leaves out clutter, and a cache inside it", async () => {
    const clutter = {
      ".git/HEAD": "",
      "node_modules/a/b.js": "",
      ".prowlens.json": "",
      "._a": "",
      "cache/unpacked/x": "",
    };
    const folder = folderOf({ ...RUN, ...clutter });
    assert.deepEqual(await contents(folder, path.join(folder, "cache")), { texts: RUN, skipped: [] });
  });

  test("opens one file without its neighbours", async () =>
    assert.deepEqual((await contents(path.join(folderOf({ "a.log": "a", "b.log": "b" }), "a.log"))).texts, {
      "a.log": "a",
    }));

  test("follows a link out of the folder, and ends a loop", async () => {
    const folder = folderOf({ "a/x.log": "x" });
    symlinkSync(folderOf({ "y.log": "y" }), path.join(folder, "more"), "junction");
    symlinkSync(folder, path.join(folder, "a", "loop"), "junction");
    symlinkSync(path.join(folder, "a"), path.join(folder, "again"), "junction");
    assert.deepEqual(await contents(folder), {
      texts: { "a/x.log": "x", "more/y.log": "y" },
      skipped: ["a/loop: Cannot be read: it links back to a folder above it."],
    });
  });

  test("says in one line what is wrong with a missing or empty folder", async () => {
    await assert.rejects(
      contents(path.join(folderOf(), "gone")),
      /^Error: Cannot open .*gone: no such file or folder\.$/,
    );
    await assert.rejects(contents(folderOf()), /holds no logs\. Choose the folder/);
  });

  test("can be cancelled", () =>
    assert.rejects(openRunFolder(folderOf(RUN), folderOf(), AbortSignal.abort()), { name: "AbortError" }));
});

suite("opening an archive", () => {
  test("goes by content, and drops the folders above the run", async () => {
    const archive = fileOf("download", gzipSync(tarOf(under("logs/ci-e2e/2007105124123456789", RUN))));
    assert.deepEqual(await contents(archive), { texts: RUN, skipped: [] });
    assert.equal((await openRunFolder(archive, folderOf())).info.job, "ci-e2e");
  });

  test("keeps a top folder that is part of the layout", async () => {
    for (const texts of [{ "artifacts/a.log": "a" }, { "kind-worker/kubelet.log": "a" }]) {
      assert.deepEqual((await contents(fileOf("a.zip", await zipOf(texts)))).texts, texts);
    }
  });

  test("keeps its files' dates", async () => {
    const { files } = await openRunFolder(fileOf("a.tar", tarOf(RUN)), folderOf());
    assert.equal(files[0]?.modified, Date.UTC(2026, 0, 2, 15));
  });

  test("reads one inside a run as a folder, even after the cache is cleared", async () => {
    const [folder, cacheDir] = [folderOf({ "a/must-gather.tar": gzipSync(tarOf({ "b/c.log": "c" })) }), folderOf()];
    const {
      root,
      files: [file],
      unpacking,
    } = await openRunFolder(folder, cacheDir);
    assert.equal(file?.path, "a/must-gather.tar/b/c.log");
    rmSync(cacheDir, { recursive: true });
    const text = await openText(root, file, unpacking);
    assert.equal("path" in text && readFileSync(text.path, "utf8"), "c");
  });

  test("stops at the limit of nesting", async () => {
    const nested = [4, 3, 2, 1].reduce(
      (inner, n) => tarOf({ [`${n}.log`]: "x", "in.tar": inner }),
      tarOf({ "5.log": "x" }),
    );
    assert.deepEqual(await contents(fileOf("a.tar", nested)), {
      texts: { "1.log": "x", "in.tar/2.log": "x", "in.tar/in.tar/3.log": "x" },
      skipped: ["in.tar/in.tar/in.tar: Cannot be unpacked: archives are nested more than 3 deep."],
    });
  });

  test("writes nothing outside its own folder in the cache", async () => {
    const [outside, cacheDir] = [folderOf(), folderOf()];
    const link = { path: "link", type: "SymbolicLink", linkpath: outside } as const;
    const { texts, skipped } = await contents(
      fileOf("a.tar", tarOf({ "../../up": "x", "link/a": "a", "/b": "b" }, [link])),
      cacheDir,
    );
    assert.deepEqual(texts, { b: "b", "link/a": "a" });
    assert.deepEqual(
      skipped.map((line) => line.split(":")[0]),
      ["link", "../../up"],
    );
    assert.deepEqual([readdirSync(outside), existsSync(path.join(cacheDir, "unpacked", "up"))], [[], false]);
  });

  test("loses only the zip entry whose name leads out", async () => {
    const zip = (await zipOf({ "xx/up": "x", "a.log": "a" })).toString("latin1").replaceAll("xx/up", "../up");
    assert.deepEqual(await contents(fileOf("a.zip", Buffer.from(zip, "latin1"))), {
      texts: { "a.log": "a" },
      skipped: ["../up: Cannot be unpacked: its name leads out of the archive."],
    });
  });

  test("gives what comes before the cut in a tar", async () => {
    const { texts, skipped } = await contents(fileOf("a.tar", tarOf(RUN).subarray(0, 7 * 512 + 12)));
    assert.deepEqual(texts, { ...RUN, "build-log.txt": "build\nbuild\n" });
    assert.deepEqual(
      skipped.map((line) => line.split(":")[0]),
      ["build-log.txt", "a.tar"],
    );
  });

  test("refuses a cut zip, which costs a run only that file", async () => {
    const cut = (await zipOf(RUN)).subarray(0, 100);
    await assert.rejects(contents(fileOf("a.zip", cut)), /cut short or damaged\. Download it again/);
    assert.deepEqual((await contents(folderOf({ ...RUN, "a.zip": cut }))).texts, RUN);
  });

  test("refuses the empty file that a failed download leaves", () =>
    assert.rejects(contents(fileOf("a.zip", "")), /cut short\. Download it again/));

  test("refuses an entry that is too large before writing it", () => {
    const archive = fileOf("a.tar", tarOf({}, [{ path: "huge", type: "File", size: 2 ** 32 }]));
    return assert.rejects(contents(archive), /unpacks to more than 256 MiB/);
  });

  test("costs only itself, however it is cut or mangled", async () => {
    const archives = fc.constantFrom(tarOf(RUN), gzipSync(tarOf(RUN)), await zipOf(RUN));
    const property = fc.asyncProperty(
      archives,
      fc.nat(),
      fc.option(fc.nat(255), { freq: 3 }),
      async (archive, place, byte) => {
        const at = place % archive.length;
        const damaged = byte === null ? archive.subarray(0, at) : Buffer.from(archive).fill(byte, at, at + 1);
        const { texts } = await contents(folderOf({ "a.log": "a", "b.tar": damaged }));
        assert.ok("a.log" in texts);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
