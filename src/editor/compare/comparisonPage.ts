import type { Cause, Evidence } from "../../model/answers";
import type { Change, Comparison } from "../../model/comparison";
import { causeHeading, formatClock, formatMinute, shortCommit, shorten } from "../../model/format";
import type { RunInfo } from "../../model/run";
import { shortName } from "../runs/runPaths";
import { commandAnchor, markup, type Markup, webAnchor } from "./markup";

export const COMPARISON_COMMANDS = [
  "prowlens.openBeside",
  "prowlens.compareWith",
  "prowlens.showHistory",
  "prowlens.draftIssue",
];

const CHANGES_UNFOLDED = 6;
const QUOTE_LENGTH = 600;

export function comparisonPage(root: string, run: RunInfo, comparison: Comparison, [cause]: Cause[]): Markup {
  const { baseline, newErrors, changes, warnings, notes } = comparison;
  const tally = newErrors.length > 1 && `${newErrors.length} kinds of error or warning, most telling first`;
  return markup`
    <h1>${run.job ?? "This run"} <span class="quiet">against ${kindOfBaseline(baseline)}</span></h1>
    <table class="facts">
      ${runRow("This run", run.id ?? root, null, run.started)}
      ${runRow("Baseline", baseline.name, baseline.job === run.job ? null : baseline.job, baseline.started)}
    </table>
    <nav>
      ${commandAnchor("Choose another baseline", "prowlens.compareWith", { root })}
      ${run.job !== null && commandAnchor("Show job history", "prowlens.showHistory", { root })}
      ${commandAnchor("Draft issue", "prowlens.draftIssue", { root })}
    </nav>
    ${warnings.map((warning) => markup`<p class="warning">${warning}</p>`)}
    ${cause && causePart(root, cause)}
    <h2>What changed</h2>
    ${changesPart(changes)}
    <h2>What is new <span class="quiet">${tally}</span></h2>
    ${newErrors.length === 0 && markup`<p>Nothing is new, or far more frequent, in the logs that both runs have.</p>`}
    <ol class="errors">${newErrors.map((error) => errorRow(root, error))}</ol>
    ${notes.length > 0 && markup`<h2>Limits of this comparison</h2>${notes.map((note) => markup`<p>${note}</p>`)}`}`;
}

function kindOfBaseline({ failed, result }: Comparison["baseline"]): string {
  if (failed) return "a failed run";
  return result === "SUCCESS" ? "a passing run" : "a run with no result";
}

/** A cause that is a silence, or logs only at info level, is no new error, so it has a place of its own. */
function causePart(root: string, { title, confidence, evidence }: Cause): Markup {
  return markup`<h2>${causeHeading(confidence)} <span class="quiet">${confidence} confidence</span></h2>
    <p><strong>${title}</strong></p>
    <ul class="groups">${evidence.slice(0, 1).map((first) => errorRow(root, first))}</ul>`;
}

function runRow(label: string, name: string, job: string | null, started: number | null): Markup {
  const details = [job, started !== null && formatMinute(started)].filter(Boolean).join(" · ");
  return markup`<tr><th>${label}</th><td>${name} <span class="quiet">${details}</span></td></tr>`;
}

function changesPart(changes: Change[]): Markup {
  if (changes.length === 0)
    return markup`<p>None of the commits, versions, gates, flags and job settings that both runs record.</p>`;
  const rest = changes.slice(CHANGES_UNFOLDED);
  return markup`${changesTable(changes.slice(0, CHANGES_UNFOLDED))}
    ${rest.length > 0 && markup`<details><summary>${rest.length} more</summary>${changesTable(rest)}</details>`}`;
}

function changesTable(changes: Change[]): Markup {
  const cell = (value: string | null): Markup =>
    value
      ? markup`<td><code>${shortCommit(value)}</code></td>`
      : markup`<td class="quiet">${value === null ? "not set" : "empty"}</td>`;
  const rows = changes.map(
    ({ what, before, after, url }) =>
      markup`<tr><td>${what} ${url && webAnchor("(see the commits)", url)}</td>${cell(before)}${cell(after)}</tr>`,
  );
  return markup`<table class="changes"><tr><th>What</th><th>Baseline</th><th>This run</th></tr>${rows}</table>`;
}

function errorRow(root: string, { file, line, time, text, why }: Evidence): Markup {
  return markup`<li>
    <p>${why}</p>
    <p>${commandAnchor(`${shortName(file)}:${line}`, "prowlens.openBeside", { root, file, line })}
      <span class="quiet">${time && formatClock(time)}</span></p>
    <pre>${shorten(text.trim(), QUOTE_LENGTH)}</pre>
  </li>`;
}
