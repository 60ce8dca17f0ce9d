import { describeOnlyPull, whyNoMessage } from "../model/acrossText";
import { groupBy } from "../model/collections";
import { formatCount, formatMinute, shorten } from "../model/format";
import type { CommitRange, FailureGroup, History, Onset, Outcome, Rate, Twin, Verdict } from "../model/history";
import type { RunSummary } from "../model/remote";
import { bucketLink } from "./lines";
import { type Part, print, type Style } from "./terminal";

const MARKS: Record<Outcome, Part> = {
  passed: ["green", "."],
  failed: ["red", "X"],
  flaky: ["yellow", "~"],
  "not-counted": ["dim", "-"],
};
const VERDICTS: Record<Verdict, [Style, string]> = {
  passing: ["green", "Passing"],
  failing: ["red", "Failing"],
  flaking: ["yellow", "Flaking"],
  recovered: ["green", "Recovered"],
  unknown: ["dim", "No results"],
};
const STRIP_WIDTH = 100;
const GROUPS_SHOWN = 5;
const MESSAGE_LENGTH = 200;

export function printHistory(history: History): void {
  printResults(history);
  print(["dim", "Oldest first.  . passed   X failed   ~ passed on a retry   - does not count"]);
  if (history.onset) printOnset(history.onset);
  else if (history.onlyPull !== null) print(describeOnlyPull(history.onlyPull));
  else if (history.overall.bad > 0) print("These runs show no clear start. Raise --limit to look further back.");
}

function printResults({ source, test, runs, overall, verdict }: History): void {
  print(["bold", source.job ?? source.path], test === null ? "" : `  ${test}`);
  print(VERDICTS[verdict], overall.counted === 0 ? "" : `: ${rateText(overall)}`);
  const marks = runs.map(({ outcome }) => MARKS[outcome]).reverse();
  for (let start = 0; start < marks.length; start += STRIP_WIDTH) print(...marks.slice(start, start + STRIP_WIDTH));
}

function printOnset({ lastGood, firstBad, commits, before, since, wider, fixed }: Onset): void {
  print();
  printRun("Last good", lastGood);
  printRun("First bad", firstBad);
  printFact("Before", rateText(before));
  printFact("Since", rateText(since));
  if (commits.length === 0) printFact("Commits", "The two runs name no commits that differ.");
  printCommits(commits);
  if (wider)
    printFact("", `The last ${formatCount(wider.passes, "pass", "passes")} may have been luck, so look also at:`);
  printCommits(wider?.commits ?? [], "");
  if (fixed === null) return;
  printRun("Fixed in", fixed.firstGood);
  printFact("", `Until then ${rateText(fixed.during)}. ${formatCount(fixed.passes, "run")} have passed since.`);
  printCommits(fixed.commits, "Fixed by");
}

export function printFact(label: string, ...parts: Part[]): void {
  print(label.padEnd(10), " ", ...parts);
}

export function printCommits(ranges: readonly CommitRange[], label = "Commits"): void {
  for (const range of ranges) printFact(label, ["cyan", rangeText(range)]);
}

export function printRun(label: string, { run, started }: RunSummary): void {
  const time = started === null ? "" : `${formatMinute(started)}  `;
  printFact(label, time, ["cyan", bucketLink(run)]);
}

export function printGroups({ groups, runs }: History): void {
  const silent = runs.filter(({ outcome, failures }) => outcome === "failed" && failures.length === 0);
  if (groups.length + silent.length === 0) return;
  print();
  print(["bold", "Failures by message"]);
  groups.slice(0, GROUPS_SHOWN).forEach(printGroup);
  if (groups.length > GROUPS_SHOWN) print(["dim", `${groups.length - GROUPS_SHOWN} rarer ones are in --json.`]);
  for (const [reason, { length }] of groupBy(silent, whyNoMessage)) print(runCount(length), reason);
  print(["dim", "One message can have several causes. Add --causes to tell them apart."]);
}

export function printGroup({ example, tests, runIds }: FailureGroup): void {
  print(runCount(runIds.length), shorten(example, MESSAGE_LENGTH));
  const others = tests.length > 1 ? ` and ${formatCount(tests.length - 1, "other test")}` : "";
  print(["dim", `           in ${tests[0]}${others}`]);
}

export function printTwin({ history, shared, failsTheSameWay }: Twin): void {
  print();
  printResults(history);
  if (failsTheSameWay) print("It fails the same way:");
  else print(shared.length > 0 ? "It shares only rarer failures:" : "It has none of the first job's failure messages.");
  shared.slice(0, GROUPS_SHOWN).forEach(printGroup);
}

function runCount(count: number): string {
  return formatCount(count, "run").padEnd(11);
}

function rateText({ bad, counted, rate }: Rate): string {
  return `${bad} of ${formatCount(counted, "run")} failed (${Math.round((rate ?? 0) * 100)}%)`;
}

function rangeText({ repo, from, to, url }: CommitRange): string {
  return url ?? `${repo ?? ""} ${from}..${to}`.trim();
}
