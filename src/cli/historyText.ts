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
  else if (history.overall.bad > 0) print("These runs show no clear start. Raise --limit to look further back.");
  printGroups(history);
  if (history.twin) printTwin(history.twin);
}

function printResults({ source, test, runs, overall, verdict }: History): void {
  print(["bold", source.job ?? source.path], test === null ? "" : `  ${test}`);
  print(VERDICTS[verdict], overall.counted === 0 ? "" : `: ${rateText(overall)}`);
  const marks = runs.map(({ outcome }) => MARKS[outcome]).reverse();
  for (let start = 0; start < marks.length; start += STRIP_WIDTH) print(...marks.slice(start, start + STRIP_WIDTH));
}

function printOnset({ lastGood, firstBad, commits, before, since, wider }: Onset): void {
  print();
  printRun("Last good", lastGood);
  printRun("First bad", firstBad);
  print(`Before     ${rateText(before)}`);
  print(`Since      ${rateText(since)}`);
  if (commits.length === 0) print("Commits    The two runs name no commits that differ.");
  for (const range of commits) print("Commits    ", ["cyan", rangeText(range)]);
  if (wider === null) return;
  print(`           The last ${formatCount(wider.passes, "pass", "passes")} may have been luck, so look also at:`);
  for (const range of wider.commits) print("           ", ["cyan", rangeText(range)]);
}

function printRun(label: string, { run, started }: RunSummary): void {
  const time = started === null ? "" : `${formatMinute(started)}  `;
  print(`${label}  ${time}`, ["cyan", bucketLink(run)]);
}

function printGroups({ groups, runs }: History): void {
  const unexplained = runs.filter(({ outcome, failures }) => outcome === "failed" && failures.length === 0).length;
  if (groups.length + unexplained === 0) return;
  print();
  print(["bold", "Failures by message"]);
  groups.slice(0, GROUPS_SHOWN).forEach(printGroup);
  if (groups.length > GROUPS_SHOWN) print(["dim", `${groups.length - GROUPS_SHOWN} rarer ones are in --json.`]);
  if (unexplained > 0) print(runCount(unexplained), "No failure in JUnit. The build log has the reason.");
}

function printGroup({ example, tests, runIds }: FailureGroup): void {
  print(runCount(runIds.length), shorten(example, MESSAGE_LENGTH));
  const others = tests.length > 1 ? ` and ${formatCount(tests.length - 1, "other test")}` : "";
  print(["dim", `           in ${tests[0]}${others}`]);
}

function printTwin({ history, shared, failsTheSameWay }: Twin): void {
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
