import type { Command } from "commander";
import { resolve } from "node:path";
import { sum } from "es-toolkit";
import { formatBytes, formatCount } from "../../model/format";
import { budgetOption, examples, JSON_HELP, type OutputOptions } from "../options";
import { print, printJson, warn } from "../terminal";
import { triageSoFar } from "../withRun";

const SKIPPED_SHOWN = 10;

export function addFetch(program: Command): void {
  program
    .command("fetch")
    .description("download a run's artifacts, with no gcloud and no account")
    .argument("<link>", "a Prow or gs:// link to a run")
    .option("--out <folder>", "make this folder the run's root, in place of one in the store")
    .option("--all", "take every file, whatever the size")
    .addOption(budgetOption().conflicts("all"))
    .option("--json", JSON_HELP)
    .addHelpText("after", examples("fetch gs://kubernetes-ci-logs/logs/<job>/<id> --out ./run --all"))
    .action(fetchRun);
}

async function fetchRun(
  link: string,
  { out, all, budget, json }: OutputOptions & { out?: string; all?: boolean; budget?: number },
): Promise<void> {
  const { fetchOptions, library, resolveRun } = await import("../remote");
  const target = await resolveRun(link);
  const { folder, files, bytes, downloaded, leftOut, skipped, warnings } = await library.fetch(target.run, {
    ...fetchOptions(target, { budget }),
    triage: triageSoFar({}),
    out: out === undefined ? undefined : resolve(out),
    all,
  });

  warnings.forEach(warn);
  for (const { file, reason } of skipped.slice(0, SKIPPED_SHOWN)) warn(`Skipped ${file}: ${reason}`);
  if (skipped.length > SKIPPED_SHOWN) warn(`Skipped ${skipped.length - SKIPPED_SHOWN} more, which --json lists.`);
  if (json) return printJson({ folder, files, bytes, downloaded, leftOut, skipped });
  print(`Fetched ${formatCount(files, "file")}, ${formatBytes(bytes)}, into `, ["cyan", folder]);
  if (leftOut.length === 0) return;
  const leftBytes = sum(leftOut.map(({ size }) => size));
  print(`Left out ${formatCount(leftOut.length, "file")}, ${formatBytes(leftBytes)}. Add --all to take everything.`);
}
