import type { CauseGroup, CauseHistory } from "../model/across";
import { NO_CHANGES, remarkOnStart, unexplainedMessages } from "../model/acrossText";
import { formatCount, formatRate, shortCommit } from "../model/format";
import { printCommits, printFact, printGroup, printRun } from "./historyText";
import { locationOf, printRest, quote } from "./lines";
import { print } from "./terminal";

const CAUSES_SHOWN = 10;
const MESSAGES_SHOWN = 3;
const CHANGES_SHOWN = 8;

export function printCauses(history: CauseHistory): void {
  const { causes, unexplained, unread, twin } = history;
  if (causes.length + unexplained.length + unread.length === 0) return;
  print();
  print(["bold", "Failures by cause"]);
  for (const cause of causes.slice(0, CAUSES_SHOWN)) printCause(cause, twin?.history.source.job ?? "the second job");
  printRest(causes, CAUSES_SHOWN, "");
  if (unexplained.length + unread.length > 0) print();
  if (unread.length > 0) printFact(formatCount(unread.length, "run"), "Could not be read.");
  if (unexplained.length === 0) return;
  const messages = unexplainedMessages(history).slice(0, MESSAGES_SHOWN);
  printFact(formatCount(unexplained.length, "run"), "No cause was found.", messages.length > 0 ? " By message:" : "");
  messages.forEach(printGroup);
}

function printCause(group: CauseGroup, twin: string): void {
  const { title, confidence, fingerprint, runs, rate, since, first, last, before, commits, changes } = group;
  const { example, tests, inTwin } = group;
  print();
  printFact(formatCount(runs.length, "run"), ["bold", title], ["dim", `  ${confidence} confidence, ${fingerprint}`]);
  printFact("Rate", formatRate(rate), before && runs.length > 1 ? `; ${formatRate(since)} from its first run on` : "");
  if (inTwin) printFact("Twin", `${formatRate(inTwin)} of ${twin} have it`);
  printRun("First", first);
  if (runs.length > 1) printRun("Last", last);
  printCommits(commits);
  const remark = remarkOnStart(group);
  if (remark) printFact("", ["dim", remark]);
  if (changes?.length === 0) printFact("Changed", NO_CHANGES);
  for (const { what, before: was, after } of changes?.slice(0, CHANGES_SHOWN) ?? [])
    printFact("Changed", `${what}: ${shortCommit(was ?? "not set")} -> ${shortCommit(after ?? "not set")}`);
  printRest(changes ?? [], CHANGES_SHOWN, " ".repeat(11));
  const [test, ...others] = tests;
  if (test) printFact("Fails", test, others.length > 0 ? ` and ${others.length} more` : "");
  if (example) printFact("Evidence", locationOf(example), " ", ["dim", quote(example.text)]);
}
