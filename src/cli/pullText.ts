import type { PullJob, PullTriage } from "../model/across";
import { ACTIONS, describeOtherJobs, VERDICTS } from "../model/acrossText";
import { formatCount } from "../model/format";
import type { PullRef } from "../model/remote";
import { acrossOptions } from "./acrossOptions";
import { bucketLink } from "./lines";
import type { TriageOptions } from "./options";
import { jobOfLink, library } from "./remote";
import { print, printJson, type Style, warn } from "./terminal";

const STYLES: Record<PullJob["action"], Style> = { fix: "red", retest: "green", wait: "yellow", look: "yellow" };

export async function triagePull(pull: PullRef, options: TriageOptions): Promise<void> {
  if (options.baseline !== undefined || options.failure !== undefined)
    throw new Error("--baseline and --failure are for one run, and that link leads to a pull request.");
  const base = options.twin === undefined ? undefined : await jobOfLink(options.twin);
  const triage = await library.triagePull(pull, { ...acrossOptions(options), base });
  triage.warnings.forEach(warn);
  if (options.json) printJson(triage);
  else if (options.markdown) for (const line of triage.comment.split("\n")) print(line);
  else printPull(triage);
}

function printPull({ pull, jobs, otherJobs }: PullTriage): void {
  print(["bold", `Pull request ${pull.pull}`], `: ${formatCount(jobs.length, "red job")}`);
  for (const { job, run, cause, verdict, action, reason, examples } of jobs) {
    print();
    print(["bold", job], "  ", [STYLES[action], `${VERDICTS[verdict]}: ${ACTIONS[action]}`]);
    if (cause) print("  ", cause.title, ["dim", `  ${cause.confidence} confidence`]);
    print("  ", reason);
    print("  This run  ", ["cyan", bucketLink(run)]);
    for (const other of examples.slice(0, 1)) print("  Also in   ", ["cyan", bucketLink(other)]);
  }
  if (jobs.length > 0) print();
  if (otherJobs.length > 0) print(describeOtherJobs(otherJobs));
  if (jobs.length > 0) print(["dim", "Add --markdown for a comment to paste."]);
}
