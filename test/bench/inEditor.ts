// The part of the section `editor` that runs in the extension host.
import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes } from "../../src/model/format";
import { activeEditor, closeEditors, execute, hoverAt, prowlens } from "../editor/support/host";
import { openUntilLens, timed, untilWorkbenchRests } from "./hostTiming";

export interface EditorBench {
  recorded: string;
  copies: string[];
  grown: string;
  huge: string;
}

type Row = Record<"what" | "measured", string>;

const BYSTANDER_LOG = "artifacts/bystander-0000/kubelet.log";
/** The recorded nodes and the first four bystanders are sampled. */
const UNSAMPLED_NODES = /bystander-(?!000[0-3])/;
const LENS_LINES_PER_FILE = 20;
const REACH_FOR_MOUSE_MS = 1000;
const SETTLE_MS = 5000;

export async function main({ recorded, copies, grown, huge }: EditorBench): Promise<Row[]> {
  await untilWorkbenchRests();
  // The first run loads code and starts VS Code's own workers, which stay.
  await openUntilLens(recorded);
  const rows = await openAndClose(copies);
  const delay = monitorEventLoopDelay();
  delay.enable();
  rows.push(...(await readGrownRun(grown)), await jumpIntoHugeFile(huge));
  return [...rows, inMs("longest stall of the extension host, on the two large runs", delay.max / 1e6)];
}

async function openAndClose(roots: string[]): Promise<Row[]> {
  const { runs } = await prowlens();
  const cycle = async (root: string): Promise<void> => {
    await openUntilLens(root);
    await execute("prowlens.forgetRun", { root });
  };
  await closeEditors();
  // A run that stayed in the tree would be opened again by the next redraw.
  for (const { path } of runs.all()) await execute("prowlens.forgetRun", { root: path });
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
  const logs = files.filter(({ file, errors }) => errors > 0 && !UNSAMPLED_NODES.test(file));
  const hovers: number[] = [];
  const lenses: number[] = [];
  const roundTrips: number[] = [];
  for (const { file, lines: toLine } of logs) {
    const withLens = evenly(await runs.ask(root, "lensLines", { file, fromLine: 1, toLine }));
    // A line serves one of the two measurements, so that neither finds the other's answer waiting.
    const forLenses = withLens.filter((_, index) => index % 2 === 0);
    for (const line of forLenses) lenses.push(await timed(() => runs.ask(root, "lensAt", { file, line })));
    const others = [...withLens, ...(await someErrors(root, file, toLine))];
    for (const line of new Set(others.filter((other) => !forLenses.includes(other)))) {
      await execute("prowlens.open", { root, file, line });
      const { document, selection } = activeEditor();
      await sleep(REACH_FOR_MOUSE_MS);
      hovers.push(await timed(() => hoverAt(document.uri, selection.active.line + 1)));
      roundTrips.push(await timed(() => execute("setContext", "prowlens.bench", line)));
    }
  }
  return [
    inMs("the grown run's cause lens, cold", firstLens),
    inMs("the end of its scan", firstLens + rest),
    inMs(`a hover, 95th percentile of ${hovers.length}`, percentile95(hovers)),
    inMs("a command that only goes to the window and back, 95th percentile", percentile95(roundTrips)),
    inMs("the slowest hover", Math.max(...hovers)),
    inMs(`a lens's targets, 95th percentile of ${lenses.length}`, percentile95(lenses)),
    inMs("the slowest lens", Math.max(...lenses)),
  ];
}

function evenly(lines: number[]): number[] {
  const step = Math.max(1, Math.floor(lines.length / LENS_LINES_PER_FILE));
  return lines.filter((_, index) => index % step === 0).slice(0, LENS_LINES_PER_FILE);
}

/** Most errors have no lens, since they are repeats or harmless, and are hovered over all the same. */
async function someErrors(root: string, file: string, lines: number): Promise<number[]> {
  const { runs } = await prowlens();
  const middle = await runs.ask(root, "adjacentError", { file, line: Math.ceil(lines / 2), direction: "next" });
  return middle ? [middle.line] : [];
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

function percentile95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? NaN;
}

function inMs(what: string, ms: number): Row {
  return { what, measured: `${Math.round(ms)} ms` };
}
