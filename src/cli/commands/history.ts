import type { Command } from "commander";
import { acrossOptions, budgetOfEachRun } from "../acrossOptions";
import { printCauses } from "../causesText";
import { interrupted } from "../exit";
import { printGroups, printHistory, printTwin } from "../historyText";
import { type AnalysisOptions, examples, parseCount, withAnalysisOptions } from "../options";
import { printJson, showProgress, warn } from "../terminal";

interface Options extends AnalysisOptions {
  causes?: boolean;
  test?: string;
  twin?: string;
  limit: number;
}

export function addHistory(program: Command): void {
  withAnalysisOptions(program.command("history"))
    .description("show how often a job or test fails, since when, and with which messages or causes")
    .argument("<link>", "a link to a job, or to one of its runs")
    .option("--test <name>", "only this test; a part of its name will do")
    .option("--twin <link>", "a second job, such as the presubmit, to see whether it fails the same way")
    .option("--limit <n>", "how many runs to look at", parseCount, 100)
    .option("--causes", "also fetch each failed run, and group the failures by their cause")
    .addOption(budgetOfEachRun(64))
    .addHelpText(
      "after",
      examples(
        "history gs://kubernetes-ci-logs/logs/<job> --causes",
        'history gs://kubernetes-ci-logs/logs/<job> --test "should run a pod"',
      ),
    )
    .action(showHistory);
}

async function showHistory(link: string, options: Options): Promise<void> {
  const { library, sourceOf } = await import("../remote");
  const source = await sourceOf(link);
  const twin = options.twin === undefined ? undefined : await sourceOf(options.twin);
  const query = { test: options.test, limit: options.limit, twin, signal: interrupted };
  const onProgress = (done: number, total: number): void => showProgress(`Reading ${done} of ${total} runs`);
  const byCause = options.causes ? await library.causes(source, { ...query, ...acrossOptions(options) }) : null;
  const history = byCause ?? (await library.history(source, { ...query, onProgress }));
  new Set([...history.warnings, ...(history.twin?.history.warnings ?? [])]).forEach(warn);
  if (options.json) return printJson(history);
  printHistory(history);
  if (byCause) return printCauses(byCause);
  printGroups(history);
  if (history.twin) printTwin(history.twin);
}
