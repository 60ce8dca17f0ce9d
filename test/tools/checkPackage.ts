// `npm run check:package`: installs the `.vsix` into a clean profile of the oldest and the newest VS Code that
// Prowlens supports, and does the main job in each. Then it installs the command line outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CAUSE_LINE, FAILURE_LINE, putSample, SAMPLE_ID } from "../editor/support/sample";
import { startBucket } from "../support/bucket";
import { privateFolders, PROJECT, sampleRun, scratchFolder } from "./paths";
import { Workbench } from "./workbench";

const CODE_SERVER_VERSIONS = ["4.99.4", "4.114"];
const LARGEST_PACKAGE = 3e6;

async function main(): Promise<void> {
  const manifest = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8")) as Record<string, string>;
  const vsix = join(PROJECT, `${manifest.name}-${manifest.version}.vsix`);
  assert.ok(statSync(vsix).size < LARGEST_PACKAGE, `${vsix} is over 3 MB.`);
  for (const version of CODE_SERVER_VERSIONS) {
    await doMainJob(vsix, version);
    console.log(`The package does the main job in code-server ${version}.`);
  }
  const packed = scratchFolder("packed");
  const tarball = join(packed, npm(PROJECT, "pack", "--silent", "--pack-destination", packed).trim());
  for (const source of [tarball, `git+${pathToFileURL(PROJECT)}`]) {
    triageWith(source);
    console.log(`The command line installs from ${source}, and triages a run.`);
  }
}

async function doMainJob(vsix: string, version: string): Promise<void> {
  const bucket = await startBucket();
  const workbench = await Workbench.open({ install: { vsix }, version, env: { STORAGE_EMULATOR_HOST: bucket.url } });
  try {
    await workbench.command("Prowlens: Fetch prow run");
    await workbench.answer("Paste a link", putSample(bucket));
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    await workbench.treeRow(SAMPLE_ID).waitFor();
    await workbench.lens("Likely cause").click();
    await workbench.untilAt("containerd.log", CAUSE_LINE);
  } finally {
    await workbench.close();
    await bucket.close();
  }
}

function triageWith(source: string): void {
  const folder = scratchFolder("installed");
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", source);
  const { causes } = JSON.parse(npm(folder, "exec", "--no", "--", "prowlens", "triage", sampleRun(), "--json"));
  assert.equal(causes[0].evidence[0].line, CAUSE_LINE);
}

function npm(cwd: string, ...args: string[]): string {
  // The variables that `npm run` sets would point the inner npm back at this checkout.
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  return execFileSync("npm", args, {
    cwd,
    encoding: "utf8",
    env: { ...Object.fromEntries(outer), ...privateFolders() },
  });
}

void main();
