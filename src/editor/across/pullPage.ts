import type { PullJob, PullTriage } from "../../model/across";
import { ACTIONS, describeOtherJobs, VERDICTS } from "../../model/acrossText";
import { formatCount } from "../../model/format";
import type { JobRef, RunRef } from "../../model/remote";
import { commandAnchor, markup, type Markup } from "../compare/markup";
import { causeTitle, placePart, runAnchor, warningsPart } from "./parts";

export function pullPage(triage: PullTriage, jobOf: (run: RunRef) => JobRef): Markup {
  const { pull, jobs, otherJobs, comment, warnings } = triage;
  return markup`
    <h1>Pull request ${pull.pull} <span class="quiet">${formatCount(jobs.length, "red job")}</span></h1>
    <nav>
      ${jobs.length > 0 && commandAnchor("Copy a comment", "prowlens.copyPullComment", comment)}
      ${commandAnchor("Refresh", "prowlens.triagePull", { pull })}
    </nav>
    ${warningsPart(warnings)}
    ${jobs.map((job) => jobPart(job, jobOf(job.run)))}
    ${otherJobs.length > 0 && markup`<p class="rest quiet">${describeOtherJobs(otherJobs)}</p>`}`;
}

function jobPart({ run, cause, verdict, action, reason, examples }: PullJob, job: JobRef): Markup {
  const [root] = cause?.evidence ?? [];
  const others = examples.map(
    (other) => markup`<p>${runAnchor(other)} ${other.pull === null ? other.job : `pull request ${other.pull}`}</p>`,
  );
  return markup`<section>
    <h2>${job.job} <strong class="${action}">${VERDICTS[verdict]}: ${ACTIONS[action]}</strong></h2>
    <table class="facts">
      ${cause && markup`<tr><th>Cause</th><td>${causeTitle(cause)}</td></tr>`}
      <tr><th>Counts</th><td>${reason}</td></tr>
      ${root && markup`<tr><th>Evidence</th><td>${placePart(run, root)}</td></tr>`}
      ${others.length > 0 && markup`<tr><th>Also in</th><td>${others}</td></tr>`}
    </table>
    <nav>${runAnchor(run, "Open this run")} ${commandAnchor("The job's causes", "prowlens.showCauses", { job })}</nav>
  </section>`;
}
