import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import type { LineRef } from "../../model/entry";
import { baseName } from "../../model/places";
import { FITS } from "../../model/source";
import { interrupted } from "../exit";
import { type AnalysisOptions, collect, examples, parseLocation, RUN_HELP, withAnalysisOptions } from "../options";
import { print, printJson, warn } from "../terminal";
import { fileInRun, withRun } from "../withRun";

interface SourceOptions extends AnalysisOptions {
  checkout?: string[];
  offline?: boolean;
}

export function addSource(program: Command): void {
  withAnalysisOptions(program.command("source"))
    .description("find the statement that wrote a line, in a checkout or else on GitHub")
    .argument("<run>", RUN_HELP)
    .argument("<file:line>", "a line whose header names a Go file", parseLocation)
    .option("--checkout <folder>", "where to look (repeatable; default: the Go module that you are in)", collect)
    .option("--offline", "do not ask GitHub")
    .addHelpText("after", examples("source ./run artifacts/node-b/kubelet.log:9120 --checkout ~/src/kubernetes"))
    .action(showSource);
}

async function showSource(path: string, { file, line }: LineRef, options: SourceOptions): Promise<void> {
  const checkouts = options.checkout ?? moduleAround(process.cwd());
  const missing = checkouts.find((folder) => !existsSync(folder));
  if (missing !== undefined) throw new Error(`There is no checkout at ${missing}.`);
  const caller = await withRun(path, options, async (run) =>
    run.ask("callerAt", { file: await fileInRun(run, file), line }),
  );
  const files = await Promise.all(checkouts.map((folder) => filesNamed(folder, baseName(caller.path))));
  const { findSource } = await import("../../library/source/findSource");
  const github = options.offline ? null : (await import("../remote")).library.github;
  const found = await findSource(caller, files.flat(), github, { onNotice: warn, signal: interrupted });
  found.notes.forEach(warn);
  if (options.json) return printJson(found);
  if (found.candidates.length === 0) print(`No ${caller.path} with a line ${caller.line} was found.`);
  else if (!found.isSure) print(["bold", `Unsure which of these is ${caller.path}:${caller.line}`]);
  for (const candidate of found.candidates) {
    print(["cyan", candidate.url ?? `${candidate.path}:${candidate.line}`], ["dim", `  ${FITS[candidate.fit]}`]);
    print("  ", candidate.code);
  }
}

/** The outermost one, since Kubernetes keeps modules within its own. */
function moduleAround(folder: string): string[] {
  const outer = dirname(folder) === folder ? [] : moduleAround(dirname(folder));
  return outer.length === 0 && existsSync(join(folder, "go.mod")) ? [folder] : outer;
}

async function filesNamed(folder: string, name: string): Promise<string[]> {
  const entries = await readdir(resolve(folder), { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.name === name && entry.isFile() ? join(entry.parentPath, name) : []));
}
