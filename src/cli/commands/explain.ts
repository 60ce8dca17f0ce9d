import type { Command } from "commander";
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { findRunRoot } from "../../engine/paths";
import type { OpenRun } from "../../engine/run";
import type { Explained } from "../../model/answers";
import { formatCount, messageOf } from "../../model/format";
import { isProblem } from "../../model/levels";
import { interrupted } from "../exit";
import { clockOf, quote, styleOf } from "../lines";
import { type AnalysisOptions, examples, withAnalysisOptions } from "../options";
import { drained, print, printJson, warn } from "../terminal";
import { fileInRun, warnOfSignatureProblems, withLocalRun } from "../withRun";

export function addExplain(program: Command): void {
  withAnalysisOptions(program.command("explain"))
    .description("say what a log's errors mean and what to check next")
    .argument("<file>", "a log, or - for standard input")
    .addHelpText("after", examples("explain kubelet.log", "explain - --json < containerd.log"))
    .action(explain);
}

async function explain(given: string, options: AnalysisOptions): Promise<void> {
  if (given === "-") return explainStream(process.stdin, options);
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file ${given}.`);
  if (stats.isDirectory()) throw new Error(`${given} is a folder. Give one log, or use "prowlens triage" for a run.`);
  if (!stats.isFile()) return explainStream(createReadStream(given), options);

  // As in the editor, the run around a file settles its year, its time zone and its component.
  const path = resolve(given);
  const root = await findRunRoot(path);
  const explained = await withLocalRun(root, options, async (run) => {
    const isLeftOut = root !== path && !(await run.ask("file", { file: await fileInRun(run, path) }));
    if (!isLeftOut) await explainIn(run, path, options);
    return !isLeftOut;
  });
  if (!explained) await withLocalRun(path, options, (run) => explainIn(run, path, options));
}

async function explainStream(input: Readable, options: AnalysisOptions): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "prowlens-"));
  // A closed pipe ends the process at once, which a `finally` would not survive.
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  if (input === process.stdin && process.stdin.isTTY)
    warn("Reading standard input. Paste the lines, then press Ctrl-D.");
  const path = join(folder, "input");
  await pipeline(input, createWriteStream(path), { signal: interrupted });
  const inScratch = { ...options, cacheDir: join(folder, "cache") };
  await withLocalRun(path, inScratch, (run) => explainIn(run, path, options)).catch((error: unknown) => {
    throw new Error(messageOf(error).replaceAll(path, "the input"), { cause: error });
  });
}

async function explainIn(run: OpenRun, path: string, { json }: AnalysisOptions): Promise<void> {
  const file = await fileInRun(run, path);
  if (!(await run.ask("file", { file })))
    throw new Error(`${path} is an archive. Use "prowlens triage", or give one log.`);
  const entries = entriesOf(run, file);
  if (json) for await (const entry of entries) printJson(entry);
  else await printForPerson(entries);
  const { skipped } = await run.ask("overview", {});
  for (const { reason } of skipped.filter((problem) => problem.file === file)) warn(`${file}: ${reason}`);
  await warnOfSignatureProblems(run);
}

async function* entriesOf(run: OpenRun, file: string): AsyncGenerator<Explained> {
  for (let cursor: number | null | undefined; cursor !== null; await drained()) {
    const page: { items: Explained[]; next: number | null } = await run.ask("explain", { file, cursor });
    yield* page.items;
    cursor = page.next;
  }
}

/** Shows warnings, errors and known lines. What a signature means is said once, at its first line. */
async function printForPerson(entries: AsyncIterable<Explained>): Promise<void> {
  const firstLines = new Map<string, number>();
  let total = 0;
  let shown = 0;
  for await (const { line, time, level, message, signature } of entries) {
    total++;
    if (!signature && !isProblem(level)) continue;
    shown++;
    print(["cyan", `${line}:`], " ", ["dim", clockOf(time)], " ", [styleOf(level), quote(message)]);
    if (!signature) continue;
    const { id, title, role, meaning, next } = signature;
    // An error that a test failed on means something else than its harmless repeats.
    const sense = `${id} ${role}`;
    const firstLine = firstLines.get(sense);
    print(
      "    ",
      ["bold", title],
      ` (${role === "noise" ? "usually harmless" : role})`,
      firstLine ? `, as at line ${firstLine}` : "",
    );
    if (firstLine) continue;
    firstLines.set(sense, line);
    print("    ", meaning);
    if (next !== "") print("    Next: ", next);
  }
  print([
    "dim",
    `${formatCount(total, "entry", "entries")} read, ${shown} with a warning, an error or a known meaning.`,
  ]);
}
