import type { Command } from "commander";
import { formatDistanceToNowStrict } from "date-fns/formatDistanceToNowStrict";
import { formatDuration, isoTime } from "../../model/format";
import type { RunState, RunSummary } from "../../model/remote";
import { interrupted } from "../exit";
import { bucketLink } from "../lines";
import { examples, JSON_HELP, type OutputOptions, parseCount } from "../options";
import { print, printJson, type Style, warn } from "../terminal";

const STYLES: Partial<Record<RunState, Style>> = { passed: "green", failed: "red", error: "red", running: "yellow" };

export function addRuns(program: Command): void {
  program
    .command("runs")
    .description("list the recent runs of a job or pull request, newest first")
    .argument("<link>", "a link to a job, to a pull request, or to one of a job's runs")
    .option("--limit <n>", "how many runs to list", parseCount, 20)
    .option("--json", JSON_HELP)
    .addHelpText("after", examples("runs gs://kubernetes-ci-logs/logs/<job> --limit 5"))
    .action(listRuns);
}

async function listRuns(link: string, { limit, json }: OutputOptions & { limit: number }): Promise<void> {
  const { library, sourceOf } = await import("../remote");
  const { runs, warnings } = await library.listRuns(await sourceOf(link), { limit, signal: interrupted });
  warnings.forEach(warn);
  if (json) return printJson({ runs: runs.map(asJson) });
  if (runs.length === 0) print("No runs found.");
  runs.forEach(printRun);
}

function asJson({ run, state, result, started, finished }: RunSummary): object {
  const { job, id, pull } = run;
  return {
    job,
    id,
    result,
    started: isoTime(started),
    finished: isoTime(finished),
    state,
    pull,
    link: bucketLink(run),
  };
}

function printRun({ run, state, started, finished }: RunSummary): void {
  const age = started === null ? "" : formatDistanceToNowStrict(started, { addSuffix: true });
  const duration = started === null || finished === null ? "" : formatDuration(finished - started);
  const pull = run.pull === null ? "" : `PR ${run.pull}  `;
  const columns = age.padEnd(16) + duration.padEnd(13) + pull;
  print([STYLES[state] ?? "dim", state.padEnd(14)], columns, ["cyan", bucketLink(run)]);
}
