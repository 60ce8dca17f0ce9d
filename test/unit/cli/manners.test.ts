import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { version } from "../../../package.json";
import { prowlens, prowlensJson, startProwlens } from "../../support/cli";
import { emptyFolder, writeFixture } from "../../support/run";
import { KUBELET_LOG, SMALL_RUN, writeSmallRun } from "../../support/smallRun";

const CONTROLS = "\x1b[2J\x1b]0;title\x07\x9b31m\b\u202e";
const ON_WINDOWS = process.platform === "win32";

suite("prowlens in a shell", () => {
  test("--version and --help answer on standard output", async () => {
    assert.deepEqual(await prowlens(["--version"]), { code: 0, stdout: `${version}\n`, stderr: "" });
    assert.match((await prowlens(["--help"])).stdout, /triage[^]*Examples:[^]*Exit codes/);
    assert.match((await prowlens(["trace", "--help"])).stdout, /Examples:\n {2}prowlens trace/);
  });

  const wrongUsage = [
    [],
    ["triag"],
    ["triage"],
    ["triage", ".", "--jsno"],
    ["related", ".", "a.log"],
    ["related", ".", "a.log:0"],
    ["runs", "gs://b/logs/j", "--limit", "x"],
  ];
  for (const args of wrongUsage) {
    test(`"prowlens ${args.join(" ")}" is wrong usage`, async () => {
      const { code, stdout, stderr } = await prowlens(args);
      assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
      assert.match(stderr, /usage/i);
    });
  }

  test("colour is off in a pipe, can be forced, and yields to NO_COLOR", async () => {
    const run = writeSmallRun();
    const isColoured = async (env: NodeJS.ProcessEnv) =>
      (await prowlens(["triage", run], { env })).stdout.includes("\x1b[");
    const settings = [{ CI: "true" }, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }];
    assert.deepEqual(await Promise.all(settings.map(isColoured)), [false, true, false]);
  });

  test("no control code of a log, a file name or an argument is printed", async () => {
    const oddName = ON_WINDOWS ? "odd\u202e.log" : `odd${CONTROLS}.log`;
    const marked = SMALL_RUN.replaceAll("exceeded", `exceeded ${CONTROLS}`).replace(
      "should start",
      `should ${CONTROLS} start`,
    );
    const run = writeFixture(`${marked}//- ${oddName}\nE0301 10:02:00.000000 1 a.go:1] pod shop-41/web-0 exceeded`);
    const commands = [
      ["triage", run],
      ["related", run, `${KUBELET_LOG}:3`],
      ["explain", join(run, KUBELET_LOG)],
      ["trace", run, "web-0"],
      ["merge", run],
      ["search", run, "exceeded"],
      ["search", run, "exceeded", "--json"],
      ["trace", run, `unknown${CONTROLS}`],
      [`unknown${CONTROLS}`],
    ];
    for (const args of commands) {
      const { stdout, stderr } = await prowlens(args);
      assert.notEqual(stdout + stderr, "");
      assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u, args[0]);
    }
  });

  test("a closed pipe ends it quietly, and leaves no copy of the input", async () => {
    const temporary = emptyFolder();
    const child = startProwlens(["explain", "-", "--json"], { env: { TMPDIR: temporary, TEMP: temporary } });
    child.stdin.end("E0301 10:01:00.000000 1 w.go:1] one of many\n".repeat(20_000));
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    assert.deepEqual({ code, stderr, left: readdirSync(temporary) }, { code: 0, stderr: "", left: [] });
  });

  test("Ctrl-C stops a fetch without a stack trace", async () => {
    const silent = createServer().listen(0, "127.0.0.1");
    await once(silent, "listening");
    const env = { STORAGE_EMULATOR_HOST: `127.0.0.1:${(silent.address() as AddressInfo).port}` };
    const child = startProwlens(["fetch", "gs://example-ci-logs/logs/some-job/123"], { env });
    await once(silent, "request");
    child.kill("SIGINT");
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    silent.close();
    // Windows has no signals, so there the process is simply ended.
    assert.deepEqual({ code, stderr }, { code: ON_WINDOWS ? null : 130, stderr: "" });
  });

  test("Ctrl-C ends an analysis outright, so a busy thread cannot put it off", async () => {
    const log = join(emptyFolder(), "kubelet.log");
    writeFileSync(log, "E0301 10:01:00.000000 1 w.go:1] one of many\n".repeat(20_000));
    const child = startProwlens(["explain", log, "--json"]);
    await once(child.stdout, "readable");
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
    child.stdout.destroy();
  });

  test("clear-cache empties the folder that PROWLENS_CACHE_DIR names", async () => {
    const env = { PROWLENS_CACHE_DIR: emptyFolder() };
    writeFileSync(join(env.PROWLENS_CACHE_DIR, "mine.txt"), "");
    await prowlens(["triage", writeSmallRun()], { env });
    const { bytes } = await prowlensJson<{ bytes: number }>(["clear-cache"], { env });
    assert.deepEqual([bytes > 0, readdirSync(env.PROWLENS_CACHE_DIR)], [true, ["mine.txt"]]);
  });
});
