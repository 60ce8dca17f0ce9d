import type { Command } from "commander";
import type { FilteredTrace, ToldEntry, TraceFilter } from "../../model/brief";
import { formatCount } from "../../model/format";
import type { TracedPod, TraceStep } from "../../model/trace";
import { afterthoughtOf, resultOf } from "../../model/traceText";
import { type BrevityOptions, isBrief, levelOption, withBrevityOptions, withWindowOptions } from "../brevity";
import { clockOf, locationOf, printLogLine } from "../lines";
import { type AnalysisOptions, examples, parseCount, RUN_HELP, withAnalysisOptions } from "../options";
import { isTerminal, type Part, print, printJson, warn } from "../terminal";
import { withRun } from "../withRun";

const HOW_TO_GET_THE_REST = "--full prints all, and --since, --until and --level narrow them down.";
const OUTCOME_WIDTH = 28;

type TraceOptions = AnalysisOptions & BrevityOptions & TraceFilter & { limit: number };

export function addTrace(program: Command): void {
  const command = withAnalysisOptions(program.command("trace"))
    .description("tell the story of a pod, node or other object, from every file")
    .argument("<run>", RUN_HELP)
    .argument("<name>", "a pod, UID, sandbox, container, address, node, namespace or kind/namespace/name")
    .option("--limit <n>", "the most entries to print", parseCount, 100_000)
    .addOption(levelOption());
  withWindowOptions(withBrevityOptions(command, "only the steps and about 40 changes of state", "every entry"))
    .addHelpText(
      "after",
      examples(
        "trace ./run kube-system/coredns-0",
        "trace ./run 4433fe624c90 --full --since 12:03:40 --until 12:03:44",
        "trace ./run configmap/web/settings",
      ),
    )
    .action(async (path: string, what: string, options: TraceOptions) => {
      const { limit, level, since, until } = options;
      const query = { what, limit, level, since, until, brief: isBrief(options) };
      const trace = await withRun(path, options, (run) => run.ask("filteredTrace", query));
      if (options.json) printJson(trace);
      else printTrace(trace, query.brief);
      trace.notes.forEach(warn);
    });
}

function printTrace({ title, pods, entries, total }: FilteredTrace, brief: boolean): void {
  const isForPerson = brief || isTerminal(process.stdout);
  print(["bold", `Trace of ${title}`]);
  pods.forEach(printPod);
  print();
  for (const entry of entries) {
    const holder: Part[] = pods.length > 1 ? [["dim", `[${entry.uid?.slice(0, 8) ?? "UID unknown"}] `]] : [];
    const text = (isForPerson ? entry.sentence : undefined) ?? entry.summary ?? entry.text;
    printLogLine({ ...entry, text }, ...holder, ["bold", repeatsOf(entry)]);
  }
  if (!brief || entries.length === total) return;
  print();
  print(["dim", `${entries.length} of ${formatCount(total, "entry", "entries")}. ${HOW_TO_GET_THE_REST}`]);
}

function repeatsOf({ count = 1, lastTime = null }: ToldEntry): string {
  return count > 1 ? `(${count} times${lastTime === null ? "" : `, until ${clockOf(lastTime)}`}) ` : "";
}

function printPod({ name, uid, node, steps, logs }: TracedPod): void {
  print();
  print(["bold", name], uid === null ? "" : `  UID ${uid}`, node === null ? "" : `  on ${node}`);
  for (const step of steps) {
    print(
      "  ",
      ["dim", clockOf(step.start.time)],
      " ",
      step.name.padEnd(10),
      outcomeOf(step),
      " ",
      locationOf(step.at),
      ` ${afterthoughtOf(step)}`.trimEnd(),
    );
  }
  for (const log of logs) print("  Its own log: ", ["cyan", log]);
}

function outcomeOf(step: TraceStep): Part {
  const result = resultOf(step).padEnd(OUTCOME_WIDTH);
  return step.outcome === "done" ? result : ["red", result];
}
