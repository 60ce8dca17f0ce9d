import { sum } from "es-toolkit";
import type { Cause, FailureSummary, Triage } from "../model/answers";
import { causeHeading, formatBytes, formatCount } from "../model/format";
import { printComparison } from "./comparisonText";
import { printFacts } from "./factsText";
import { locationOf, printEvidence, printList, printRest, quote } from "./lines";
import { print } from "./terminal";

const CAUSES_SHOWN = 5;
const FAILURES_SHOWN = 20;
const FAILURES_NUMBERED = 8;
/** More flakes than this fold into one row beside a real failure. */
const FLAKES_LISTED = 1;
const SKIPPED_SHOWN = 10;

/** The cause comes first, since it is what the reader came for. */
export function printTriage(triage: Triage): void {
  const { causes, failures } = triage;
  if (causes.length === 0) print(["bold", verdictWithoutCause(triage)]);
  causes.slice(0, CAUSES_SHOWN).forEach((cause, position) => {
    if (position > 0) print();
    printCause(cause, headingOf(cause, causes.slice(0, position)), failures.length);
  });
  printRest(causes, CAUSES_SHOWN, "");
  printUnexplained(triage);

  printFailures(failures);
  if (triage.comparison) printComparison(triage.comparison);
  printList("Missing from this run", triage.missing);
  printList(
    "Skipped",
    triage.skipped.map(({ file, reason }) => `${file}: ${reason}`),
    SKIPPED_SHOWN,
  );
  printList("Notes", triage.notes);
  print();
  print(["dim", footerOf(triage)]);
}

function verdictWithoutCause({ failures, run }: Triage): string {
  if (failures.length > 0 || (run.result !== null && run.result !== "SUCCESS")) return "No cause found in these files.";
  return run.result === "SUCCESS" ? "The run passed." : "No failure found in these files.";
}

/** Beside another failure's cause, one that has none would otherwise pass for explained. */
function printUnexplained({ causes, failures }: Triage): void {
  const explained = new Set(causes.flatMap(({ explains }) => explains));
  // Of a great many failures, the later ones are not looked into.
  const open = failures
    .slice(0, FAILURES_NUMBERED)
    .flatMap(({ flaky, incidental }, at) => (flaky || incidental || explained.has(at) ? [] : [at]));
  if (causes.length === 0 || open.length === 0) return;
  print();
  print([
    "bold",
    `No cause was found for ${numbered(open)}${failures.length > FAILURES_NUMBERED ? ` of the first ${FAILURES_NUMBERED}` : ""}.`,
  ]);
}

function headingOf(cause: Cause, earlier: Cause[]): string {
  if (cause.explains.length === 0) return earlier.length === 0 ? "Gravest problem" : "Also worth a look";
  const explained = new Set(earlier.flatMap(({ explains }) => explains));
  if (earlier.length > 0 && cause.explains.every((failure) => explained.has(failure))) return "Also possible";
  return causeHeading(cause.confidence);
}

function printCause(cause: Cause, heading: string, failureCount: number): void {
  const { title, confidence, owner, node, pod, explains, evidence, facts = [], next } = cause;
  const about = [
    `${confidence} confidence`,
    owner && `owner: ${owner}`,
    node && `node: ${node}`,
    pod && `pod: ${pod}`,
    failureCount > 1 && explains.length > 0 && `explains ${numbered(explains)}`,
  ];
  print(["bold", `${heading}: ${title}`]);
  print("  ", about.filter(Boolean).join(" | "));
  print();
  evidence.forEach((item, position) => printEvidence(item, `  ${position + 1}. `));
  if (next !== null || facts.length > 0) print();
  if (next !== null) print("  Next: ", next);
  if (facts.length > 0) print("  From the run:");
  printFacts(facts, "    ");
}

function numbered(failures: number[]): string {
  if (failures.length > FAILURES_NUMBERED) return formatCount(failures.length, "failure");
  return `${failures.length === 1 ? "failure" : "failures"} ${failures.map((position) => position + 1).join(", ")}`;
}

function printFailures(failures: FailureSummary[]): void {
  const real = failures.filter(({ flaky }) => !flaky);
  const flakes = failures.filter(({ flaky }) => flaky);
  const listed = real.length > 0 && flakes.length > FLAKES_LISTED ? real : failures;
  if (listed.length === 0) return;
  print();
  print(["bold", formatCount(listed.length, "failure")]);
  listed.slice(0, FAILURES_SHOWN).forEach(({ test, flaky, incidental, at, reason, reasonAt, stack }, position) => {
    const bullet = `  ${position + 1}. `;
    const indent = " ".repeat(bullet.length);
    const remark = flaky ? " (flaky: passed on a retry)" : incidental ? " (did not fail the job)" : "";
    print(bullet, [remark ? "yellow" : "red", test], remark);
    if (at) print(indent, locationOf(reasonAt && reasonAt.file !== at.file ? reasonAt : at));
    print(indent, ["dim", quote(reason)]);
    if (stack) printFacts([stack], indent);
  });
  printRest(listed, FAILURES_SHOWN);
  if (listed !== failures)
    print(
      ["yellow", `  ${formatCount(flakes.length, "flaky test")} passed on a retry`],
      ["dim", ", which --json lists"],
    );
}

function footerOf({ run, files }: Triage): string {
  const name = [run.job, run.id, run.result].filter(Boolean).join(" ");
  const read = `${formatCount(files.length, "file")}, ${formatBytes(sum(files.map(({ size }) => size)))}`;
  return [name, read, "times are UTC"].filter(Boolean).join(" | ");
}
