// `npm run check:package`: installs the `.vsix` into a clean profile of the oldest and the newest VS Code that
// Prowlens supports, and does the main job in each.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CAUSE_LINE, FAILURE_LINE, putSample, SAMPLE_ID } from "../editor/support/sample";
import { startBucket } from "../support/bucket";
import { PROJECT } from "./paths";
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

void main();
