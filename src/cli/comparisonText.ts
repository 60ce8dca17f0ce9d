import type { Change, Comparison } from "../model/comparison";
import { printEvidence, printList, printRest } from "./lines";
import { print } from "./terminal";

const ERRORS_SHOWN = 8;
const CHANGES_SHOWN = 30;

export function printComparison({ baseline, newErrors, changes, notes }: Comparison): void {
  print();
  print(["bold", `New against ${baseline.name}`]);
  if (newErrors.length === 0) print("  No new error or warning in the logs that both runs have.");
  newErrors.slice(0, ERRORS_SHOWN).forEach((error, position) => printEvidence(error, `  ${position + 1}. `));
  printRest(newErrors, ERRORS_SHOWN);
  const rows = changes.length > 0 ? changes.map(changeText) : ["Nothing that both runs record."];
  printList("Changed", rows, CHANGES_SHOWN);
  printList("Limits of the comparison", notes);
}

function changeText({ what, before, after, url }: Change): string {
  const [was, is] = [before, after].map((value) => (value === "" ? '""' : (value ?? "(not set)")));
  return `${what}: ${was} -> ${is}${url ? `  ${url}` : ""}`;
}
