// What the pages about several runs share.
import type { Confidence, Place } from "../../model/answers";
import { formatMinute, shortCommit, shorten } from "../../model/format";
import type { CommitRange } from "../../model/history";
import type { RunRef, RunSummary } from "../../model/remote";
import { commandAnchor, markup, type Markup, webAnchor } from "../compare/markup";

/** The commands that these parts link to. */
export const PART_COMMANDS = ["prowlens.fetchListedRun", "prowlens.listPulls"];

const QUOTE_LENGTH = 400;

export function warningsPart(warnings: readonly string[]): Markup[] {
  return [...new Set(warnings)].map((warning) => markup`<p class="warning">${warning}</p>`);
}

export function runAnchor(run: RunRef, label = run.id, test?: string): Markup {
  return commandAnchor(label, "prowlens.fetchListedRun", { run, test });
}

/** A row of a table of facts. A click on the run opens it at the failure of `test`, or else at its first. */
export function runRow(label: string, { run, started }: RunSummary, remark?: string | null, test?: string): Markup {
  return markup`<tr><th>${label}</th><td>${runAnchor(run, run.id, test)}
    ${started !== null && formatMinute(started)} <span class="quiet">${remark}</span></td></tr>`;
}

export function commitsRow(label: string, ranges: readonly CommitRange[], remark?: string | null): Markup | null {
  if (ranges.length === 0) return remark ? markup`<tr><th>${label}</th><td class="quiet">${remark}</td></tr>` : null;
  return markup`<tr><th>${label}</th><td>${ranges.map(rangePart)}<span class="quiet">${remark}</span></td></tr>`;
}

/** A line of a run that may not be on this machine yet. */
export function placePart(run: RunRef, { file, line, text, quote }: Place): Markup {
  return markup`${commandAnchor(`${file}:${line}`, "prowlens.fetchListedRun", { run, file, line })}
    <pre>${shorten((quote ?? text).trim(), QUOTE_LENGTH)}</pre>`;
}

export function causeTitle({ title, confidence }: { title: string; confidence: Confidence }): Markup {
  return markup`<strong>${title}</strong> <span class="quiet">${confidence} confidence</span>`;
}

function rangePart({ repo, from, to, url }: CommitRange): Markup {
  const pulls = url && commandAnchor("ask GitHub for its pull requests", "prowlens.listPulls", url);
  return markup`${webAnchor(`${repo ?? ""} ${shortCommit(from)}…${shortCommit(to)}`.trim(), url)}
    ${pulls && markup`(${pulls})`} `;
}
