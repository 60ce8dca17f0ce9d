import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { IndexOptions } from "../../../src/indexing/options";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { compileCatalogue } from "../../../src/signatures/compile";
import { emptyFolder, indexFolder, writeFixture } from "../../support/run";
import { contentsOf, klog, runOf, SAMPLE_RUN, SCAN_WORKER } from "./support";

const KUBELET = "artifacts/node-a/kubelet.log";
const LIKE_A_LARGE_RUN = {
  scanWorkerFile: SCAN_WORKER,
  tuning: { partBytes: 20_000, msPerThread: 0.001 },
};

function smallRun(): string {
  const lines = [klog(0, "write /var: no space left on device", "E")];
  return writeFixture(runOf({ [KUBELET]: lines, "artifacts/node-b/kubelet.log": [...lines, ...lines] }));
}

/** Indexes a run, and tells how many bytes were scanned. */
async function reopen(run: string, options: Partial<IndexOptions>): Promise<[RunIndex, number]> {
  let scanned = 0;
  const index = await indexFolder(run, { ...options, onProgress: (done) => (scanned = done) });
  return [index, scanned];
}

function cacheFiles(cacheDir: string): string[] {
  const paths = readdirSync(cacheDir, { recursive: true, encoding: "utf8" }).map((path) => join(cacheDir, path));
  return paths.filter((path) => statSync(path).isFile());
}

let sampleContents: Promise<unknown> | undefined;

async function assertReadsSample(index: RunIndex): Promise<void> {
  assert.deepEqual(await contentsOf(index), await (sampleContents ??= indexFolder(SAMPLE_RUN).then(contentsOf)));
}

suite("indexing a run", () => {
  test("refuses a folder with no logs in one line", async () => {
    const folder = emptyFolder();
    await assert.rejects(indexFolder(folder), /^Error: Cannot open .*: it holds no logs[^\n]*$/);
    writeFileSync(join(folder, "core"), Buffer.alloc(100, Buffer.of(0, 0, 0, 1, 0xff)));
    await assert.rejects(
      indexFolder(folder),
      /^Error: Cannot open .*: it holds no logs that can be read \(core: [^\n]*$/,
    );
  });

  test("gives the same index when workers share its parts", async () => {
    await assertReadsSample(await indexFolder(SAMPLE_RUN, LIKE_A_LARGE_RUN));
  });

  test("offers the failure first", async () => {
    const partials: RunIndex[] = [];
    const index = await indexFolder(SAMPLE_RUN, {
      ...LIKE_A_LARGE_RUN,
      onPartial: (partial) => partials.push(partial),
    });
    assert.ok(partials.every(({ complete }) => !complete));
    assert.deepEqual(partials[0]?.failures, index.failures);
    assert.ok(partials[0].files.every(({ node }) => node === null));
    await assertReadsSample(index);
  });

  test("says that the scanner cannot start, and does not go on without it", async () => {
    await assert.rejects(indexFolder(smallRun(), { kernelFile: __filename }), /Cannot start the scanner.*WebAssembly/);
  });

  test("does the work of a worker that crashes", async () => {
    const scanWorkerFile = join(emptyFolder(), "scanWorker.js");
    writeFileSync(
      scanWorkerFile,
      'require("node:worker_threads").parentPort.on("message", () => { throw new Error("crash"); });',
    );
    await assertReadsSample(
      await indexFolder(SAMPLE_RUN, { ...LIKE_A_LARGE_RUN, scanWorkerFile, onPartial: () => undefined }),
    );
  });

  test("takes over from a worker that is slow to start, and does nothing twice", async () => {
    const scanWorkerFile = join(emptyFolder(), "scanWorker.js");
    writeFileSync(scanWorkerFile, `setTimeout(() => require(${JSON.stringify(SCAN_WORKER)}), 200);`);
    const [[index, scanned], [, total]] = await Promise.all([
      reopen(SAMPLE_RUN, { ...LIKE_A_LARGE_RUN, scanWorkerFile, cacheDir: emptyFolder() }),
      reopen(SAMPLE_RUN, { cacheDir: emptyFolder() }),
    ]);
    assert.equal(scanned, total);
    await assertReadsSample(index);
  });

  test("stops when it is cancelled, and keeps what it had scanned", async () => {
    const cacheDir = emptyFolder();
    const run = emptyFolder();
    cpSync(SAMPLE_RUN, run, { recursive: true });
    const controller = new AbortController();
    const cancelled = indexFolder(run, { cacheDir, signal: controller.signal, onPartial: () => controller.abort() });
    await assert.rejects(cancelled, { name: "AbortError" });
    const [index, scanned] = await reopen(run, { cacheDir });
    assert.ok(scanned > 0 && scanned < index.files.reduce((sum, { size }) => sum + size, 0));
  });

  test("reads a file again that changes during the scan", async () => {
    const run = smallRun();
    let appends = 1;
    const onProgress = (): void => void (appends-- > 0 && appendFileSync(join(run, KUBELET), `${klog(1, "later")}\n`));
    const index = await indexFolder(run, { onProgress });
    assert.deepEqual([index.file(KUBELET)?.lines, index.notes], [2, []]);
  });

  test("names a file that vanished after the scan, and says what to do", async () => {
    const run = smallRun();
    const index = await indexFolder(run);
    rmSync(join(run, KUBELET));
    const message = /kubelet.log can no longer be read: no such file or folder. Refresh/;
    assert.throws(() => index.entryAt(KUBELET, 1), message);
    await assert.rejects(index.readEntries({ needles: ["space"] }), message);
  });

  test("says so when a file never stops changing", async () => {
    const run = smallRun();
    const index = await indexFolder(run, { onProgress: () => appendFileSync(join(run, KUBELET), "more\n") });
    assert.match(index.notes.join(), /kubelet.log is still being written/);
  });
});

suite("the cache", () => {
  test("scans only a changed or an added file again", async () => {
    const [run, cacheDir] = [smallRun(), emptyFolder()];
    const [first] = await reopen(run, { cacheDir });
    const [second, scanned] = await reopen(run, { cacheDir });
    assert.deepEqual([await contentsOf(second), scanned], [await contentsOf(first), 0]);

    const line = `${klog(1, "changed")}\n`;
    writeFileSync(join(run, KUBELET), line);
    writeFileSync(join(run, "artifacts/node-a/kube-proxy.log"), line);
    const [third, rescanned] = await reopen(run, { cacheDir });
    assert.deepEqual([await third.readEpisodes({ nodes: ["node-a"] }), rescanned], [[], line.length * 2]);
  });

  test("works an answer out once, and again when a file or the question changes", async () => {
    const [run, cacheDir] = [smallRun(), emptyFolder()];
    let computed = 0;
    const ask = async (question: string): Promise<number> =>
      (await indexFolder(run, { cacheDir, programFile: __filename })).remembered(question, async () => ++computed);
    assert.deepEqual([await ask("a"), await ask("a"), await ask("b")], [1, 1, 2]);
    appendFileSync(join(run, KUBELET), "more\n");
    assert.deepEqual([await ask("a"), await ask("a")], [3, 3]);
  });

  test("never answers with another catalogue's signatures", async () => {
    const [run, cacheDir] = [smallRun(), emptyFolder()];
    assert.notEqual((await (await indexFolder(run, { cacheDir })).readEpisodes())[0]?.signature, null);
    const index = await indexFolder(run, { cacheDir, catalogue: compileCatalogue([]) });
    assert.equal((await index.readEpisodes())[0]?.signature, null);
  });

  for (const [damage, isHit] of Object.entries({ manifest: /manifest$/, detail: /\.pack/ })) {
    test(`gives the same answer when its ${damage} is corrupt`, async () => {
      const cacheDir = emptyFolder();
      await indexFolder(SAMPLE_RUN, { cacheDir });
      for (const path of cacheFiles(cacheDir).filter((file) => isHit.test(file))) {
        writeFileSync(path, "[] ".repeat(statSync(path).size / 3));
      }
      await assertReadsSample(await indexFolder(SAMPLE_RUN, { cacheDir }));
    });
  }

  test("gives the same answer when it is deleted while the run is open", async () => {
    const cacheDir = emptyFolder();
    const index = await indexFolder(SAMPLE_RUN, { cacheDir });
    rmSync(cacheDir, { recursive: true });
    await assertReadsSample(index);
  });

  test("gives the same answer when it cannot be written", async () => {
    const cacheDir = join(emptyFolder(), "a file");
    writeFileSync(cacheDir, "");
    await assertReadsSample(await indexFolder(SAMPLE_RUN, { ...LIKE_A_LARGE_RUN, cacheDir }));
  });

  test("drops what was used longest ago once it is over its limit, and nothing of anyone else's", async () => {
    const cacheDir = emptyFolder();
    ["unpacked/oldest", "index/old", "theirs/older"].forEach((name, age) => {
      mkdirSync(join(cacheDir, name), { recursive: true });
      writeFileSync(join(cacheDir, name, "content"), Buffer.alloc(100_000));
      utimesSync(join(cacheDir, name), age, age);
    });
    await indexFolder(smallRun(), { cacheDir, cacheLimitBytes: 150_000 });
    const kept = cacheFiles(cacheDir).filter((path) => path.endsWith("content"));
    assert.deepEqual(kept.sort(), [join(cacheDir, "index/old/content"), join(cacheDir, "theirs/older/content")]);
  });
});
