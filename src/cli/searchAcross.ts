import { isLink } from "../library/library";
import type { SearchAcross, SearchedRun } from "../model/across";
import { describeHits } from "../model/acrossText";
import { formatCount } from "../model/format";
import type { TextQuery } from "../model/search";
import { acrossOptions } from "./acrossOptions";
import type { ContextOptions } from "./brevity";
import { printCommits, printFact, printRun } from "./historyText";
import { locationOf, quote } from "./lines";
import type { AnalysisOptions } from "./options";
import { library, sourceOf } from "./remote";
import { print, printJson, warn } from "./terminal";

export async function searchAcross(
  link: string,
  pattern: string,
  options: AnalysisOptions & ContextOptions & Omit<TextQuery, "pattern"> & { last?: number; fuzzy?: boolean },
): Promise<void> {
  if (options.fuzzy) throw new Error("--fuzzy is for one run. Across runs, only the text is searched.");
  if (options.context ?? options.before ?? options.after) throw new Error("Context lines are for one run.");
  if (!isLink(link)) throw new Error("--last takes a link to a job, to a pull request or to one of a job's runs.");
  const query = { pattern, regex: options.regex, caseSensitive: options.caseSensitive };
  const found = await library.search(await sourceOf(link), query, { ...acrossOptions(options), limit: options.last });
  found.warnings.forEach(warn);
  if (options.json) printJson(found);
  else printFound(found);
}

function printFound(found: SearchAcross): void {
  const { source, runs, first } = found;
  print(["bold", `${describeHits(found)}.`]);
  if (first) {
    printRun("First", first.run);
    printCommits(first.commits);
    if (first.before === null) printFact("", ["dim", "The oldest run has it. Raise --last to look further back."]);
  }
  print();
  for (const run of runs) printSearched(run, source.job === null);
}

function printSearched({ job, id, state, searched, count, first }: SearchedRun, namesJob: boolean): void {
  const hits = searched ? formatCount(count, "line") : "not searched";
  const style = state === "passed" ? "green" : state === "failed" ? "red" : "dim";
  print(["cyan", id], "  ", [style, state.padEnd(14)], [count > 0 ? "bold" : "dim", hits], namesJob ? `  ${job}` : "");
  if (first) print("  ", locationOf(first), " ", ["dim", quote(first.text)]);
}
