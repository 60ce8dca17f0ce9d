import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { contributes } from "../../package.json";
import { TOOLS } from "../../src/agents/tools";
import { program } from "../../src/cli/program";
import { type Bucket, startBucket } from "./bucket";
import { putRun, TEST_BUCKET } from "./bucketRuns";
import { junitOf, runAt } from "./bucketScenarios";
import { prowlens } from "./cli";
import { startGitHub } from "./github";
import { writeFixture } from "./run";
import { FAILURE_LINE, KUBELET_LOG, SMALL_RUN } from "./smallRun";

/** The names that other programs are written against, by kind. */
export type Names = Record<string, string[]>;

export const NAMES_FILE = join(__dirname, "../fixtures/released/names.json");

const SOURCE = join(__dirname, "../../src");
const VARIABLE = /\b(?:PROWLENS_[A-Z_]+|STORAGE_EMULATOR_HOST|NO_COLOR|FORCE_COLOR)\b/g;
const JOB = `gs://${TEST_BUCKET}/logs/ci-shop`;
const BROKEN_BUILD = { "build-log.txt": "pkg/cart.go:9:2: undefined: total\nmake: *** [all] Error 1\n" };

export function promisedNames(): Names {
  return JSON.parse(readFileSync(NAMES_FILE, "utf8")) as Names;
}

/** The names in the manifest, in the command line's parser, in the source, and in what each command really prints. */
export async function currentNames(): Promise<Names> {
  const { commands } = program();
  return {
    "editor commands": contributes.commands.map(({ command }) => command),
    views: Object.values(contributes.views).flatMap((views) => views.map(({ id }) => id)),
    languages: contributes.languages.map(({ id }) => id),
    settings: Object.keys(contributes.configuration.properties),
    "CLI commands": commands.map((command) => command.name()),
    flags: commands.flatMap((command) => command.options.map(({ long }) => `${command.name()} ${long}`)),
    "tool arguments": TOOLS.flatMap(({ name, schema }) => Object.keys(schema.shape).map((key) => `${name} ${key}`)),
    variables: variablesInSource(),
    ...(await jsonFields()),
  };
}

function variablesInSource(): string[] {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) => {
    const code = readFileSync(join(SOURCE, file), "utf8").split("\n");
    return code.filter((line) => /\benv\b/.test(line)).flatMap((line) => line.match(VARIABLE) ?? []);
  });
}

async function jsonFields(): Promise<Names> {
  const bucket = await startBucket();
  const github = await startGitHub();
  github.issues = [{ number: 1, title: SMALL_RUN, body: "", state: "open" }];
  try {
    const names: Names = {};
    for (const args of commandsThatFillEveryList(bucket)) {
      const env = { STORAGE_EMULATOR_HOST: bucket.url, GITHUB_API_URL: github.url, GITHUB_TOKEN: "" };
      const { code, stdout, stderr } = await prowlens([...args, "--json"], { env });
      assert.equal(code, 0, stderr);
      const lines = stdout.trim().split("\n");
      (names[`JSON of ${args[0]}`] ??= []).push(...lines.flatMap((line) => fieldsOf(JSON.parse(line), "")));
    }
    return names;
  } finally {
    await bucket.close();
    await github.close();
  }
}

function commandsThatFillEveryList(bucket: Bucket): string[][] {
  for (let hour = 0; hour < 8; hour++) {
    const junit = junitOf({ "Pods should start": hour < 4 ? null : "Timed out" });
    const files = { "artifacts/junit_01.xml": junit, [KUBELET_LOG]: "fine\n", ...(hour < 4 ? {} : BROKEN_BUILD) };
    putRun(bucket, { ...runAt("ci-shop", hour < 4 ? "." : "X", hour), commit: String(hour).repeat(40), files });
  }
  for (const pull of [7, 8]) putRun(bucket, { ...runAt("pull-shop", "X", pull), pull, files: BROKEN_BUILD });
  const link = putRun(bucket, { job: "ci-other", id: "1", files: { [KUBELET_LOG]: "fine\n" } });
  const started = (commit: string): string =>
    `{"timestamp": 1772359200, "repos": {"example/project": "main:${commit.repeat(40)}"}}`;
  const failed = SMALL_RUN.replace('{"timestamp": 1772359200}', started("b"));
  const run = writeFixture(`${failed}//- artifacts/core.bin\n\0\0\0\0`);
  const healthyLogs = failed.replace(/^(?:E0301|.*level=error).*\n/gm, "");
  const baseline = writeFixture(healthyLogs.replace(started("b"), started("a")));
  const checkout = writeFixture('//- pkg/kubelet/kubelet.go\nklog.InfoS("SyncLoop ADD")');
  return [
    ["triage", run, "--baseline", baseline],
    ["related", run, `build-log.txt:${FAILURE_LINE}`],
    ["explain", join(run, KUBELET_LOG)],
    ["trace", run, "shop-41/web-0"],
    ["show", run, `build-log.txt:${FAILURE_LINE}`],
    ["describe", run, "shop-41/web-0"],
    ["source", run, `${KUBELET_LOG}:1`, "--offline", "--checkout", checkout],
    ["merge", run],
    ["search", run, "sandbox"],
    ["fetch", link, "--budget", "0"],
    ["runs", JOB],
    ["history", JOB, "--causes"],
    ["search", JOB, "fine", "--last", "2"],
    ["triage", `gs://${TEST_BUCKET}/pr-logs/pull/example_project/7`],
    ["digest", JOB],
    ["issues", run],
    ["pulls", "https://github.com/example/project/compare/aaaaaaa...bbbbbbb"],
    ["clear-cache"],
  ];
}

/** The path of every field, such as `causes[].evidence[].line`. */
function fieldsOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const field = path === "" ? key : `${path}.${key}`;
    return [field, ...fieldsOf(inner, field)];
  });
}
