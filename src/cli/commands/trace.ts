import type { Command } from "commander";
import type { Trace, TracedPod, TraceStep } from "../../model/trace";
import { afterthoughtOf, resultOf } from "../../model/traceText";
import { clockOf, locationOf, printLogLine } from "../lines";
import { type AnalysisOptions, examples, parseCount, RUN_HELP, withAnalysisOptions } from "../options";
import { type Part, print, printJson, warn } from "../terminal";
import { withRun } from "../withRun";

const OUTCOME_WIDTH = 28;

export function addTrace(program: Command): void {
  withAnalysisOptions(program.command("trace"))
    .description("tell the story of a pod, node or other object, from every file")
    .argument("<run>", RUN_HELP)
    .argument("<name>", "a pod, UID, sandbox, container, address, node, namespace or kind/namespace/name")
    .option("--limit <n>", "the most entries to print", parseCount, 100_000)
    .addHelpText(
      "after",
      examples("trace ./run kube-system/coredns-0", "trace ./run 4433fe624c90", "trace ./run configmap/web/settings"),
    )
    .action(async (path: string, what: string, options: AnalysisOptions & { limit: number }) => {
      const trace = await withRun(path, options, (run) => run.ask("trace", { what, limit: options.limit }));
      if (options.json) printJson(trace);
      else printTrace(trace);
      trace.notes.forEach(warn);
    });
}

function printTrace({ title, pods, entries }: Trace): void {
  print(["bold", `Trace of ${title}`]);
  pods.forEach(printPod);
  print();
  for (const entry of entries) {
    const holder: Part[] = pods.length > 1 ? [["dim", `[${entry.uid?.slice(0, 8) ?? "UID unknown"}] `]] : [];
    printLogLine({ ...entry, text: entry.summary ?? entry.text }, ...holder);
  }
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
