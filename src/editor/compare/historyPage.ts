import { formatCount, formatMinute, formatRate, shortCommit, shorten } from "../../model/format";
import type { CommitRange, FailureGroup, History, Onset, Twin, Verdict } from "../../model/history";
import type { JobRef, RunSummary } from "../../model/remote";
import { commandAnchor, markup, type Markup, webAnchor } from "./markup";
import { legend, strip } from "./strip";

export const HISTORY_COMMANDS = [
  "prowlens.fetchListedRun",
  "prowlens.compareListedRuns",
  "prowlens.queryHistory",
  "prowlens.addSecondJob",
  "prowlens.draftIssue",
];

export interface HistoryQuery {
  job: JobRef;
  test?: string;
  twin?: JobRef;
  limit?: number;
  /** The run on this machine that the user came from. */
  from?: { root: string; id: string };
}

const VERDICTS: Record<Verdict, string> = {
  passing: "Passing",
  failing: "Failing",
  flaking: "Flaking",
  recovered: "Recovered",
  unknown: "No results",
};
const GROUPS_SHOWN = 8;
const TESTS_SHOWN = 3;
const MESSAGE_LENGTH = 400;
const MORE_RUNS = 100;

export function historyPage(history: History, query: HistoryQuery): Markup {
  const { runs, test, onset, overall, twin, warnings } = history;
  const { from } = query;
  const since = onset ? onsetPart(onset) : markup`<p>These runs show no clear start.</p>`;
  const ask = (label: string, change: Partial<HistoryQuery>): Markup =>
    commandAnchor(label, "prowlens.queryHistory", { ...query, ...change });
  return markup`
    <h1>${query.job.job}</h1>
    ${test !== null && markup`<p>${test}</p>`}
    <nav>
      ${test !== null && ask("Show the whole job", { test: undefined })}
      ${commandAnchor(twin ? "Change the second job" : "Add a second job", "prowlens.addSecondJob", query)}
      ${runs.length >= (query.limit ?? MORE_RUNS) && ask("Look further back", { limit: runs.length + MORE_RUNS })}
      ${ask("Refresh", {})}
      ${from && commandAnchor("Draft issue", "prowlens.draftIssue", { root: from.root }, { twin: query.twin })}
    </nav>
    ${[...warnings, ...(twin?.history.warnings ?? [])].map((warning) => markup`<p class="warning">${warning}</p>`)}
    ${verdictOf(history)}
    ${strip(history, from?.id)}
    ${legend()}
    ${overall.bad > 0 && markup`<h2>Since when</h2>${since}`}
    ${twin && twinPart(twin)}
    ${groupsPart(history, (name) => (test === null ? ask(name, { test: name }) : null))}`;
}

function verdictOf({ verdict, overall, onset }: History): Markup {
  const rate = onset ? `${formatRate(onset.since)} failed from the first bad run on` : `${formatRate(overall)} failed`;
  return markup`<p class="verdict"><strong class="${verdict}">${VERDICTS[verdict]}</strong>
    ${overall.counted > 0 && rate}</p>`;
}

function onsetPart({ lastGood, firstBad, commits, before, since, wider }: Onset): Markup {
  const luck = wider && `The last ${formatCount(wider.passes, "pass", "passes")} may have been luck.`;
  const both = { run: firstBad.run, baseline: lastGood.run };
  return markup`<table class="facts">
    ${runRow("Last good", lastGood, `${formatRate(before)} failed up to then`)}
    ${runRow("First bad", firstBad, `${formatRate(since)} failed from then on`)}
    <tr><th>Commits</th><td>${commits.length > 0 ? commits.map(range) : "The two runs name none that differ."}</td></tr>
    ${wider && markup`<tr><th>Wider range</th><td>${wider.commits.map(range)} <span class="quiet">${luck}</span></td></tr>`}
  </table>
  <nav>${commandAnchor("Compare the first bad run with the last good one", "prowlens.compareListedRuns", both)}</nav>`;
}

function runRow(label: string, { run, started }: RunSummary, rate: string): Markup {
  return markup`<tr><th>${label}</th><td>${commandAnchor(run.id, "prowlens.fetchListedRun", { run })}
    ${started !== null && formatMinute(started)} <span class="quiet">${rate}</span></td></tr>`;
}

function range({ repo, from, to, url }: CommitRange): Markup {
  return markup`${webAnchor(`${repo ?? ""} ${shortCommit(from)}…${shortCommit(to)}`.trim(), url)} `;
}

function twinPart({ history, shared, failsTheSameWay }: Twin): Markup {
  const otherwise = shared.length > 0 ? "shares only rarer failures" : "has none of these failure messages";
  return markup`<h2>${history.source.job ?? history.source.path} ${failsTheSameWay ? "fails the same way" : otherwise}</h2>
    ${verdictOf(history)} ${strip(history)}`;
}

function groupsPart(history: History, linkTo: (test: string) => Markup | null): Markup | null {
  const { groups, runs, twin } = history;
  const silent = runs.filter(({ outcome, failures }) => outcome === "failed" && failures.length === 0).length;
  const rarer = groups.length - GROUPS_SHOWN;
  if (groups.length + silent === 0) return null;
  const item = ({ example, template, tests, runIds }: FailureGroup): Markup => {
    const inTwin = twin?.shared.find((group) => group.template === template)?.runIds.length;
    const others = tests.length - TESTS_SHOWN;
    const names = tests.slice(0, TESTS_SHOWN).map((test) => linkTo(test) ?? []);
    return markup`<li>
      <p><strong>${formatCount(runIds.length, "run")}</strong>${inTwin && `, and ${inTwin} of the second job`}</p>
      ${strip({ runs, onset: null }, undefined, new Set(runIds))}
      <pre>${shorten(example, MESSAGE_LENGTH)}</pre>
      ${names.flat().map((name) => markup`<p>${name}</p>`)}
      ${others > 0 && markup`<p class="quiet">and ${formatCount(others, "other test")}</p>`}
    </li>`;
  };
  return markup`<h2>Failures by message</h2>
    <ul class="groups">${groups.slice(0, GROUPS_SHOWN).map(item)}</ul>
    ${rarer > 0 && markup`<p>and ${formatCount(rarer, "rarer message")}</p>`}
    ${silent > 0 && markup`<p>${formatCount(silent, "failed run")} named no failure in JUnit. See the build log.</p>`}`;
}
