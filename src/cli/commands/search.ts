import { type Command, Option } from "commander";
import type { OpenRun } from "../../engine/run";
import { formatCount } from "../../model/format";
import type { PickItem } from "../../model/navigation";
import { inContext, type SearchResult } from "../../model/search";
import { budgetOfEachRun } from "../acrossOptions";
import { type ContextOptions, contextOf, withContextOptions } from "../brevity";
import { locationOf } from "../lines";
import { type AnalysisOptions, examples, parseCount, RUN_HELP, withAnalysisOptions } from "../options";
import { print, printJson, warn } from "../terminal";
import { targetOf, withRun } from "../withRun";

const EVENTS_SHOWN = 10;

interface SearchOptions extends AnalysisOptions, ContextOptions {
  exact?: boolean;
  regex?: boolean;
  fuzzy?: boolean;
  caseSensitive?: boolean;
  limit: number;
  last?: number;
}

export function addSearch(program: Command): void {
  withContextOptions(withAnalysisOptions(program.command("search")), " each matching line")
    .description("find tests, pods and events despite typos, and lines that hold the words")
    .argument("<run>", `${RUN_HELP}; or a link to a job or pull request`)
    .argument("<words...>", "what to look for; put -- before words that start with a dash")
    .option("--exact", "only search the text, for the words as written")
    .addOption(new Option("--regex", "only search the text, with a regular expression").conflicts("exact"))
    .addOption(new Option("--fuzzy", "only look among tests, pods and events").conflicts(["exact", "regex"]))
    .option("--case-sensitive", "tell upper from lower case in the text")
    .option("--limit <n>", "the most lines or events to print", parseCount, 200)
    .option("--last <n>", "search the text of so many runs of the link's job (default for a job: 20)", parseCount)
    .addOption(budgetOfEachRun(100))
    .addHelpText("after", examples("search ./run sandbox reserved", "search ./run --regex 'exit code [1-9]'"))
    .action(async (path: string, words: string[], options: SearchOptions) => {
      const target = await targetOf(path);
      if (options.last !== undefined || (target && target.kind !== "run"))
        return (await import("../searchAcross")).searchAcross(path, words.join(" "), options);
      const readsAll = !options.exact && !options.regex;
      const { events, text } = await withRun(path, { ...options, readsAll }, (run) =>
        search(run, words.join(" "), options),
      );
      if (options.json) return printJson({ events, ...text });
      if (events.length === 0 && !text?.count) print("Nothing in this run matches.");
      printEvents(events);
      if (text) printMatches(text, events.length > 0);
    });
}

async function search(
  run: OpenRun,
  words: string,
  { exact, regex, fuzzy, caseSensitive, limit, ...around }: SearchOptions,
): Promise<{ events: PickItem[]; text: SearchResult | undefined }> {
  const eventLimit = fuzzy ? limit : Math.min(limit, EVENTS_SHOWN);
  return {
    events: exact || regex ? [] : await run.ask("pick", { query: words, limit: eventLimit }),
    text: fuzzy
      ? undefined
      : await run.ask("searchInContext", { pattern: words, regex, caseSensitive, limit, ...contextOf(around) }),
  };
}

function printEvents(events: PickItem[]): void {
  for (const { kind, label, description, place } of events) {
    print(["dim", kind.padEnd(10)], ["bold", label]);
    print(" ".repeat(10), locationOf(place), "  ", ["dim", description]);
  }
}

function printMatches({ files, notes }: SearchResult, afterEvents: boolean): void {
  files.forEach(({ file, count, matches }, position) => {
    if (position > 0 || afterEvents) print();
    print(["cyan", file], ["dim", `  ${formatCount(count, "line")}`]);
    for (const { line, text, match, afterGap } of inContext(matches)) {
      if (afterGap) print(["dim", "--"]);
      const { fromColumn = 0, toColumn = 0 } = match ?? {};
      print(
        ["dim", `${line}${match ? ":" : "-"} `],
        text.slice(0, fromColumn),
        ["red", text.slice(fromColumn, toColumn)],
        text.slice(toColumn),
      );
    }
  });
  notes.forEach(warn);
}
