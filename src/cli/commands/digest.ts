import type { Command } from "commander";
import type { Digest, DigestCause } from "../../model/across";
import { describeDigest, describeGaps } from "../../model/acrossText";
import { formatBytes, formatCount, formatRate } from "../../model/format";
import { acrossOptions, budgetOfEachRun } from "../acrossOptions";
import { printFact } from "../historyText";
import { bucketLink, printRest } from "../lines";
import { type AnalysisOptions, examples, parseCount, withAnalysisOptions } from "../options";
import { print, printJson, warn } from "../terminal";

const CAUSES_SHOWN = 20;
const JOBS_SHOWN = 5;

export function addDigest(program: Command): void {
  withAnalysisOptions(program.command("digest"))
    .description("rank the causes of several jobs' failures by the runs that they cost")
    .argument("[links...]", "links to jobs (default: the jobs that you watch in the editor)")
    .option("--limit <n>", "how many runs of each job to look at", parseCount, 20)
    .addOption(budgetOfEachRun(16))
    .addHelpText("after", examples("digest gs://kubernetes-ci-logs/logs/<job> gs://kubernetes-ci-logs/logs/<job>"))
    .action(showDigest);
}

async function showDigest(links: string[], options: AnalysisOptions & { limit: number }): Promise<void> {
  const { jobOfLink, library } = await import("../remote");
  const jobs = links.length > 0 ? await Promise.all(links.map(jobOfLink)) : await library.watchedJobs();
  if (jobs.length === 0) throw new Error("No job is watched. Give links to jobs, or watch some in the editor.");
  const digest = await library.digest(jobs, { ...acrossOptions(options), limit: options.limit });
  digest.warnings.forEach(warn);
  if (options.json) printJson(digest);
  else printDigest(digest);
}

function printDigest(digest: Digest): void {
  const { causes, bytesFetched } = digest;
  print(["bold", describeDigest(digest)], ["dim", ` Fetched ${formatBytes(bytesFetched)}.`]);
  causes.slice(0, CAUSES_SHOWN).forEach(printCause);
  printRest(causes, CAUSES_SHOWN, "");
  const gaps = describeGaps(digest.jobs);
  if (gaps) print();
  if (gaps) print(gaps);
}

function printCause({ title, confidence, cost, isNew, jobs }: DigestCause): void {
  print();
  const mark = isNew ? "NEW " : "";
  printFact(formatCount(cost, "run"), ["yellow", mark], ["bold", title], ["dim", `  ${confidence} confidence`]);
  for (const { job, rate, last, onlyPull } of jobs.slice(0, JOBS_SHOWN)) {
    const pull = onlyPull === null ? "" : `, all of pull request ${onlyPull}`;
    printFact("", `${job.job}: ${formatRate(rate)}${pull}  `, ["cyan", bucketLink(last.run)]);
  }
  printRest(jobs, JOBS_SHOWN, " ".repeat(11));
}
