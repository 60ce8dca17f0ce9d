// The part of the section `editor` that runs in the extension host. Commands go through the window, as a user's do.
import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { formatBytes } from "../../src/model/format";
import { activeEditor, closeEditors, execute, hoverAt, lensAt, prowlens } from "../editor/support/host";

export interface EditorBench {
  recorded: string;
  copies: string[];
  grown: string;
  huge: string;
}

type Row = Record<"what" | "measured", string>;

const BYSTANDER_LOG = "artifacts/bystander-0000/kubelet.log";
const SAMPLES = 60;
const SETTLE_MS = 5000;

export async function main({ recorded, copies, grown, huge }: EditorBench): Promise<Row[]> {
  await sleep(SETTLE_MS);
  const activation = await timed(prowlens);
  const firstLens = await timed(() => openUntilLens(recorded));
  const rows = [
    inMs("activation", activation),
    inMs("from activation to a recorded run's cause lens", activation + firstLens),
    ...(await openAndClose(copies)),
  ];
  const delay = monitorEventLoopDelay();
  delay.enable();
  rows.push(...(await readGrownRun(grown)), await jumpIntoHugeFile(huge));
  return [...rows, inMs("longest stall of the extension host, on the two large runs", delay.max / 1e6)];
}

async function openUntilLens(root: string): Promise<void> {
  await execute("prowlens.openRunFolder", vscode.Uri.file(root));
  const { document, selection } = activeEditor();
  await lensAt(document.uri, selection.active.line + 1, /^Likely cause/);
}

async function openAndClose(roots: string[]): Promise<Row[]> {
  const { runs } = await prowlens();
  const cycle = async (root: string): Promise<void> => {
    await openUntilLens(root);
    await execute("prowlens.forgetRun", { root });
  };
  await closeEditors();
  await Promise.all(runs.all().map(({ path }) => runs.close(path)));
  const before = await restingMemory();
  const workersBefore = workerCount();
  for (const root of roots) await cycle(root);
  const grownBy = (await restingMemory()) - before;
  const what = `after opening and closing ${roots.length} runs`;
  return [
    { what: `workers left ${what}`, measured: String(workerCount() - workersBefore) },
    { what: `change in the host's resident memory ${what}`, measured: `${Math.round(grownBy / 2 ** 20)} MiB` },
  ];
}

/** VS Code and its built-in extensions may have workers of their own. */
function workerCount(): number {
  return (process.report.getReport() as { workers: unknown[] }).workers.length;
}

async function restingMemory(): Promise<number> {
  await sleep(SETTLE_MS);
  return process.memoryUsage.rss();
}

async function readGrownRun(root: string): Promise<Row[]> {
  const { runs } = await prowlens();
  const firstLens = await timed(() => openUntilLens(root));
  const rest = await timed(() => runs.get(root).ready());

  const { files } = await runs.ask(root, "overview", {});
  const logs = files.filter(
    ({ file, errors }) => errors > 0 && (file === BYSTANDER_LOG || !file.includes("bystander")),
  );
  const hovers: number[] = [];
  const lenses: number[] = [];
  for (const { file, lines: toLine } of logs) {
    const lines = await runs.ask(root, "lensLines", { file, fromLine: 1, toLine });
    const sample = lines.filter((_, index) => index % Math.ceil((lines.length * logs.length) / SAMPLES) === 0);
    // A line serves one of the two measurements, so that neither finds the other's answer waiting.
    for (const [index, line] of sample.entries()) {
      if (index % 2 === 0) {
        lenses.push(await timed(() => runs.ask(root, "lensAt", { file, line })));
        continue;
      }
      await execute("prowlens.open", { root, file, line });
      const { document, selection } = activeEditor();
      await sleep(SETTLE_MS / 5);
      hovers.push(await timed(() => hoverAt(document.uri, selection.active.line + 1)));
    }
  }
  return [
    inMs("the grown run's cause lens, cold", firstLens),
    inMs("the end of its scan", firstLens + rest),
    inMs(`a hover, 95th percentile of ${hovers.length}`, percentile95(hovers)),
    inMs(`a lens's targets, 95th percentile of ${lenses.length}`, percentile95(lenses)),
  ];
}

async function jumpIntoHugeFile(root: string): Promise<Row> {
  const { runs } = await prowlens();
  await closeEditors();
  await runs.get(root).ready();
  const indexed = await runs.ask(root, "file", { file: BYSTANDER_LOG });
  assert.ok(indexed);
  const line = Math.round(indexed.lines * 0.8);
  const jump = await timed(() => execute("prowlens.open", { root, file: BYSTANDER_LOG, line }));
  assert.equal(activeEditor().document.uri.scheme, "prowlens-window");
  return inMs(`a jump into a file of ${formatBytes(indexed.size)}`, jump);
}

async function timed(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

function percentile95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? NaN;
}

function inMs(what: string, ms: number): Row {
  return { what, measured: `${Math.round(ms)} ms` };
}
