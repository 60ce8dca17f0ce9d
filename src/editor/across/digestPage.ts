import type { Digest, DigestCause } from "../../model/across";
import { describeDigest, describeGaps } from "../../model/acrossText";
import { formatCount, formatRate } from "../../model/format";
import type { JobRef } from "../../model/remote";
import { commandAnchor, markup, type Markup } from "../compare/markup";
import { causeTitle, runAnchor, warningsPart } from "./parts";

/** `asked` is what the command was given, so that a refresh of the watched jobs takes in those watched since. */
export function digestPage(digest: Digest, asked: string[] | undefined): Markup {
  const { causes, jobs, warnings } = digest;
  const jobRow = ({ job, rate }: Digest["jobs"][number]): Markup =>
    markup`<tr><td>${jobAnchor(job)}</td><td>${rate ? `${formatRate(rate)} red` : "could not be listed"}</td></tr>`;
  return markup`
    <h1>Digest of ${formatCount(jobs.length, asked ? "job" : "watched job")}</h1>
    <nav>${commandAnchor("Refresh", "prowlens.showDigest", asked)}</nav>
    ${warningsPart(warnings)}
    <p class="verdict">${describeDigest(digest)} ${describeGaps(jobs)}</p>
    ${causes.length > 0 && markup`<h2>Causes, by the runs that they cost</h2><table class="costs">${causes.map(causeRow)}</table>`}
    <h2>Jobs</h2>
    <table>${jobs.toSorted((a, b) => (b.rate?.bad ?? 0) - (a.rate?.bad ?? 0)).map(jobRow)}</table>`;
}

function causeRow(cause: DigestCause): Markup {
  const jobs = cause.jobs.map(
    ({ job, rate, last, onlyPull }) =>
      markup`<p>${jobAnchor(job)}: ${formatRate(rate)}${
        onlyPull !== null && `, all of pull request ${onlyPull}`
      }, last in ${runAnchor(last.run)}</p>`,
  );
  return markup`<tr><th>${formatCount(cause.cost, "run")}</th>
    <td><p>${cause.isNew && markup`<span class="badge">new</span>`} ${causeTitle(cause)}</p>${jobs}</td></tr>`;
}

function jobAnchor(job: JobRef): Markup {
  return commandAnchor(job.job, "prowlens.showCauses", { job });
}
