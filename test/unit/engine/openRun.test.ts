import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { clearCache } from "../../../src/engine/cache";
import { checkSignatures } from "../../../src/engine/checkSignatures";
import { openRun } from "../../../src/engine/openRun";
import { readRunInfo } from "../../../src/engine/paths";
import type { OpenRun, RunOptions } from "../../../src/engine/run";
import { DIST_DIR, runOptions } from "../../support/engine";
import { emptyFolder } from "../../support/run";
import { FAILURE_LINE, KUBELET_LOG, RUNTIME_LOG, writeSmallRun } from "../../support/smallRun";

const WIDGET_LOG = `//- artifacts/widget.log\nE0301 10:01:00.000000 1 w.go:1] the widget jammed ${"a".repeat(60)}!\n`;

suite("an open run", () => {
  const opened: OpenRun[] = [];
  teardown(() => Promise.all(opened.splice(0).map((run) => run.close())));

  function open(path: string, options: Partial<RunOptions> = {}): OpenRun {
    const run = openRun(path, { ...runOptions(), ...options });
    opened.push(run);
    return run;
  }

  test("answers before it is ready, and tells when the answer may have changed", async () => {
    const run = open(writeSmallRun());
    let changes = 0;
    run.onChange(() => changes++);
    assert.equal((await run.ask("failures", {})).failures[0]?.at?.line, FAILURE_LINE);
    await run.ready();
    assert.deepEqual([run.status, changes > 0], [{ state: "ready" }, true]);
    const related = await run.ask("related", { file: "build-log.txt", line: FAILURE_LINE });
    assert.ok(related.some(({ file }) => file === RUNTIME_LOG));
  });

  test("takes in what arrives or changes, however often it is refreshed", async () => {
    const folder = writeSmallRun();
    const run = open(folder);
    await run.ready();
    for (const name of ["one", "two", "three"]) {
      writeFileSync(join(folder, `${name}.log`), "a line\n");
      appendFileSync(join(folder, KUBELET_LOG), "I0301 10:04:00.000000 9 kubelet.go:1] more\n");
      run.refresh();
    }
    await run.ready();
    assert.equal((await run.ask("file", { file: "three.log" }))?.lines, 1);
    assert.equal((await run.ask("file", { file: KUBELET_LOG }))?.lines, 6);
  });

  test("calls no answer complete that leaves out what a refresh is about to find", async () => {
    const folder = writeSmallRun();
    const run = open(folder);
    await run.ready();
    for (const name of ["one.log", "two.log"]) {
      writeFileSync(join(folder, name), "a line\n");
      run.refresh();
      const { complete, files } = await run.ask("overview", {});
      assert.ok(!complete || files.some(({ path }) => path === name));
    }
    await run.ready();
    assert.ok((await run.ask("overview", {})).complete);
  });

  test("fails with one line, and recovers once there is something to read", async () => {
    const folder = emptyFolder();
    const run = open(folder);
    await assert.rejects(run.ask("overview", {}), /^Error: Cannot open .* no logs[^\n]*$/);
    await assert.rejects(run.ready(), /no logs/);
    writeFileSync(join(folder, "build-log.txt"), "hello\n");
    run.refresh();
    assert.equal((await run.ask("overview", {})).files.length, 1);
  });

  test("a question that fails or is cancelled costs only itself", async () => {
    const run = open(writeSmallRun());
    await run.ready();
    await assert.rejects(
      run.ask("related", { file: "kubelet.log", line: 1 }),
      /Did you mean artifacts\/node-b\/kubelet\.log\?/,
    );
    const cancellation = new AbortController();
    const cancelled = run.ask("search", { pattern: "web-0" }, cancellation.signal);
    cancellation.abort(new Error("no longer wanted"));
    await assert.rejects(cancelled, /no longer wanted/);
    assert.equal((await run.ask("search", { pattern: "SyncLoop" })).count, 1);
  });

  test("a long search lets a later question overtake it", async () => {
    const run = open(writeSmallRun(`//- long.log\n${"some words on a line\n".repeat(100_000)}`));
    await run.ready();
    const order: string[] = [];
    await Promise.all([
      run.ask("search", { pattern: "w\\w+s", regex: true }).then(() => order.push("search")),
      run.ask("file", { file: "long.log" }).then(() => order.push("file")),
    ]);
    assert.deepEqual(order, ["file", "search"]);
  });

  test("closing rejects what is still open, and all that is asked later", async () => {
    const run = open(writeSmallRun());
    const waiting = [run.ask("triage", {}), run.ready()].map((promise) =>
      assert.rejects(promise, { name: "AbortError" }),
    );
    await Promise.all([run.close(), ...waiting]);
    await assert.rejects(run.ask("triage", {}), { name: "AbortError" });
  });

  test("a crashed worker is restarted", async () => {
    const distDir = distWithWorkerPrelude(
      `if (!fs.existsSync(__dirname + "/crashed")) { fs.writeFileSync(__dirname + "/crashed", ""); throw new Error("boom"); }`,
    );
    const run = open(writeSmallRun(), { distDir });
    assert.equal((await run.ask("failures", {})).failures.length, 1);
    assert.ok(existsSync(join(distDir, "crashed")));
  });

  test("a worker that keeps crashing is given up, with the reason", async () => {
    const run = open(writeSmallRun(), { distDir: distWithWorkerPrelude(`throw new Error("boom");`) });
    await assert.rejects(run.ready(), /stopped: boom\. Refresh the run/);
    await assert.rejects(run.ask("overview", {}), /stopped: boom/);
  });

  test("a drafted signature takes effect on a refresh", async () => {
    const run = open(writeSmallRun(WIDGET_LOG));
    await run.ready();
    const at = { file: "artifacts/widget.log", line: 1 };
    assert.equal((await run.ask("hintAt", at))?.signature, null);
    const { header, draft } = await run.ask("draftSignature", at);
    run.refresh([writeSignatures(header + draft)]);
    await run.ready();
    assert.match((await run.ask("hintAt", at))?.signature?.title ?? "", /widget jammed/);
    assert.deepEqual(await run.ask("signatureProblems", {}), []);
  });

  test("a runaway pattern is stopped and named once", async () => {
    const file = writeSignatures(`version: 1
signatures:
  - id: endless
    title: Endless
    pattern: widget jammed (a|aa|a\\w)+$
    role: symptom
    reach: pod
    meaning: It backtracks without end.
    matches: [widget jammed a]
`);
    const run = open(writeSmallRun(WIDGET_LOG), { signatureFiles: [file] });
    await run.ready();
    const problems = await run.ask("signatureProblems", {});
    assert.deepEqual(
      problems.map((problem) => problem.file),
      [file],
    );
    assert.match(problems[0]?.message ?? "", /endless/);
  });

  test("clearing the cache spares what else is in its folder", async () => {
    const cacheDir = emptyFolder();
    mkdirSync(join(cacheDir, "mine"));
    const run = open(writeSmallRun(), { cacheDir });
    await run.ready();
    // An open run writes again what it finds missing.
    await run.close();
    assert.ok((await clearCache(cacheDir)) > 0);
    assert.deepEqual([await clearCache(cacheDir), existsSync(join(cacheDir, "mine"))], [0, true]);
  });

  test("a run whose cache is cleared under it reads on after a refresh", async () => {
    const [folder, cacheDir] = [writeSmallRun(), emptyFolder()];
    writeFileSync(join(folder, "packed.log.gz"), gzipSync("a line\n"));
    const run = open(folder, { cacheDir });
    await run.ready();
    assert.ok((await clearCache(cacheDir)) > 0);
    run.refresh();
    await run.ready();
    assert.equal((await run.ask("window", { file: "packed.log.gz", around: { line: 1 } })).text, "a line");
  });
});

suite("with no run open", () => {
  test("a signature file's problems come with their lines", async () => {
    const [faulty, missing] = [
      writeSignatures("version: 1\nsignatures:\n  - id: half-done\n"),
      join(emptyFolder(), "none.yaml"),
    ];
    const places = (await checkSignatures([faulty, missing], DIST_DIR)).map(({ file, line }) => `${file}:${line}`);
    assert.deepEqual(new Set(places), new Set([`${faulty}:3`, `${missing}:1`]));
  });

  test("a folder's metadata is read without its logs", async () => {
    const { result, started } = await readRunInfo(writeSmallRun());
    assert.deepEqual({ result, started }, { result: "FAILURE", started: Date.UTC(2026, 2, 1, 10) });
  });
});

function writeSignatures(text: string): string {
  const path = join(emptyFolder(), "signatures.yaml");
  writeFileSync(path, text);
  return path;
}

function distWithWorkerPrelude(prelude: string): string {
  const distDir = emptyFolder();
  cpSync(DIST_DIR, distDir, { recursive: true });
  const worker = join(distDir, "engineWorker.js");
  writeFileSync(worker, `{ const fs = require("fs"); ${prelude} }\n${readFileSync(worker, "utf8")}`);
  return distDir;
}
