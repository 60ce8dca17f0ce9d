import { bullets, code, link, paragraphs, prose } from "../../analysis/report/markdown";
import type { PullJob } from "../../model/across";
import { ACTIONS, VERDICTS } from "../../model/acrossText";
import type { RunRef } from "../../model/remote";

/** A short comment for a pull request. It holds no bot command, so pasting it starts nothing. */
export function pullComment(jobs: readonly PullJob[], urlOf: (run: RunRef) => string): string {
  if (jobs.length === 0) return "No job's latest run is red.";
  const rows = jobs.map(({ job, run, cause, verdict, action, reason, examples: [example] }) => {
    const why = cause ? ` ${prose(cause.title)} (${cause.confidence} confidence).` : "";
    const other = example ? ` See ${link("another run", urlOf(example))}.` : "";
    return `${link(code(job), urlOf(run))}: **${VERDICTS[verdict]}; ${ACTIONS[action]}.**${why} ${prose(reason)}${other}`;
  });
  return paragraphs(bullets(rows), "Causes are inferred from the logs by Prowlens.");
}
