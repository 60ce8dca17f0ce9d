import type { Command } from "commander";
import { interrupted } from "../exit";
import { printHistory } from "../historyText";
import { examples, JSON_HELP, type OutputOptions, parseCount } from "../options";
import { printJson, showProgress, warn } from "../terminal";

interface Options extends OutputOptions {
  test?: string;
  twin?: string;
  limit: number;
}

export function addHistory(program: Command): void {
  program
    .command("history")
    .description("show how often a job or test fails, since when, and with which messages")
    .argument("<link>", "a link to a job, or to one of its runs")
    .option("--test <name>", "only this test; a part of its name will do")
    .option("--twin <link>", "a second job, such as the presubmit, to see whether it fails the same way")
    .option("--limit <n>", "how many runs to look at", parseCount, 100)
    .option("--json", JSON_HELP)
    .addHelpText("after", examples('history gs://kubernetes-ci-logs/logs/<job> --test "should run a pod"'))
    .action(showHistory);
}

async function showHistory(link: string, { test, twin, limit, json }: Options): Promise<void> {
  const { library, sourceOf } = await import("../remote");
  const history = await library.history(await sourceOf(link), {
    test,
    limit,
    twin: twin === undefined ? undefined : await sourceOf(twin),
    signal: interrupted,
    onProgress: (done, total) => showProgress(`Reading ${done} of ${total} runs`),
  });
  [...history.warnings, ...(history.twin?.history.warnings ?? [])].forEach(warn);
  if (json) printJson(history);
  else printHistory(history);
}
