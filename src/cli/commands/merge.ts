import type { Command } from "commander";
import type { OpenRun } from "../../engine/run";
import type { TypedWindow } from "../../model/brief";
import type { Level, LineRef } from "../../model/entry";
import type { MergedQuery } from "../../model/merged";
import { type BrevityOptions, fitted, isBrief, levelOption, withBrevityOptions, withWindowOptions } from "../brevity";
import { printLogLine } from "../lines";
import type { AnalysisOptions } from "../options";
import { collect, examples, parseCount, parseLocation, RUN_HELP, withAnalysisOptions } from "../options";
import { printJson, warn } from "../terminal";
import { fileInRun, withRun } from "../withRun";

const LIMIT = { brief: 40, full: 500 };

interface MergeOptions extends AnalysisOptions, BrevityOptions, TypedWindow {
  failure?: number;
  file?: string[];
  level?: Level;
  node?: string[];
  component?: string[];
  text?: string;
  hideNoise?: boolean;
  fold?: boolean;
  limit?: number;
}

export function addMerge(program: Command): void {
  const merge = withAnalysisOptions(program.command("merge"))
    .description("interleave a run's logs by time, around a line or over a failed test")
    .argument("<run>", RUN_HELP)
    .argument("[file:line]", "the line to centre on; without it, the first failure's window", parseLocation)
    .option("--failure <n>", "cover this failure, as triage numbers them", parseCount)
    .option("--file <file>", "only this file (repeatable)", collect)
    .addOption(levelOption())
    .option("--node <name>", "only what this node wrote (repeatable)", collect)
    .option("--component <name>", "only what this component wrote (repeatable)", collect)
    .option("--text <text>", "only entries that hold this text, in any case")
    .option("--hide-noise", "leave out entries that are harmless in this run")
    .option("--fold", "show repeats once, with their count")
    .option("--limit <n>", `how many of the nearest entries to print (default: ${LIMIT.full})`, parseCount);
  withWindowOptions(
    withBrevityOptions(merge, `${LIMIT.brief} entries, folded, shortened and without noise`, "whole lines"),
  )
    .addHelpText(
      "after",
      examples("merge ./run --level warning --hide-noise --fold", "merge ./run build-log.txt:412 --node node-b"),
    )
    .action(async (path: string, at: LineRef | undefined, options: MergeOptions, command: Command) => {
      if (at && options.failure) command.error("error: give a line or --failure, not both");
      if ((at ?? options.failure) && (options.since ?? options.until)) {
        command.error("error: --since and --until take the place of a line or --failure");
      }
      const merged = await withRun(path, options, async (run) => run.ask("merged", await queryOf(run, at, options)));
      if (options.json) printJson(merged);
      else {
        for (const line of merged.lines) {
          const repeats = line.count > 1 ? `(${line.count} times) ` : "";
          printLogLine({ ...line, text: fitted(line.text, options) }, ["bold", repeats]);
        }
      }
      merged.notes.forEach(warn);
      if (isBrief(options)) warn("Repeats are folded, and noise is left out. --full prints all, and --limit more.");
    });
}

async function queryOf(run: OpenRun, at: LineRef | undefined, options: MergeOptions): Promise<MergedQuery> {
  const { failure = 1, file, level, node, component, text, hideNoise, fold, limit, since, until } = options;
  const brief = isBrief(options);
  const window = await run.ask("windowTyped", { since, until });
  const line = at && { file: await fileInRun(run, at.file), line: at.line };
  return {
    around: window ? { window } : (line ?? { failure: failure - 1 }),
    files: file && (await Promise.all(file.map((given) => fileInRun(run, given)))),
    level,
    nodes: node,
    components: component,
    text,
    hideNoise: hideNoise ?? brief,
    foldRepeats: fold ?? brief,
    wholeSecondsLast: brief,
    limit: limit ?? (brief ? LIMIT.brief : LIMIT.full),
  };
}
