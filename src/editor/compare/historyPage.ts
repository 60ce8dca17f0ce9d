import type { CauseHistory } from "../../model/across";
import { describeOnlyPull, unexplainedMessages, whyNoMessage } from "../../model/acrossText";
import { groupBy } from "../../model/collections";
import { formatCount, formatRate, shorten } from "../../model/format";
import type { FailureGroup, History, HistoryRun, Onset, Twin, Verdict } from "../../model/history";
import type { JobRef } from "../../model/remote";
import { causesPart, type TestsPart } from "../across/causesPart";
import { commitsRow, PART_COMMANDS, runRow, warningsPart } from "../across/parts";
import { commandAnchor, markup, type Markup } from "./markup";
import type { JobAtHand } from "./origin";
import { legend, strip } from "./strip";

export const HISTORY_COMMANDS = [
  ...PART_COMMANDS,
  "prowlens.compareListedRuns",
  "prowlens.queryHistory",
  "prowlens.addSecondJob",
  "prowlens.searchRuns",
  "prowlens.draftIssue",
  "prowlens.draftListedRun",
];

export interface HistoryQuery extends JobAtHand {
  test?: string;
  twin?: JobRef;
  limit?: number;
  /** Fetches the red runs, and groups them by cause in place of by message. */
  byCause?: boolean;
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

export function historyPage(history: History | CauseHistory, query: HistoryQuery): Markup {
  const { runs, test, overall, twin, warnings } = history;
  const { job, from, byCause } = query;
  const ask = (label: string, change: Partial<HistoryQuery>): Markup =>
    commandAnchor(label, "prowlens.queryHistory", { ...query, ...change });
  const testsPart = (tests: string[]): Markup => {
    const names = tests.slice(0, TESTS_SHOWN).map((name) => (test === null ? ask(name, { test: name }) : name));
    const others = tests.length - TESTS_SHOWN;
    return markup`${names.map((name) => markup`<p>${name}</p>`)}
      ${others > 0 && markup`<p class="quiet">and ${formatCount(others, "other test")}</p>`}`;
  };
  return markup`
    <h1>${job.job}</h1>
    ${test !== null && markup`<p>${test}</p>`}
    <nav>
      ${test !== null && ask("Show the whole job", { test: undefined })}
      ${ask(byCause ? "Group by message" : "Group by cause", { byCause: !byCause })}
      ${commandAnchor(twin ? "Change the second job" : "Add a second job", "prowlens.addSecondJob", query)}
      ${commandAnchor("Search the last runs", "prowlens.searchRuns", { job })}
      ${runs.length >= (query.limit ?? MORE_RUNS) && ask("Look further back", { limit: runs.length + MORE_RUNS })}
      ${ask("Refresh", {})}
      ${draftAnchor(history, query)}
    </nav>
    ${warningsPart([...warnings, ...(twin?.history.warnings ?? [])])}
    ${verdictOf(history)}
    ${strip(history, from?.id)}
    ${legend()}
    ${overall.bad > 0 && markup`<h2>Since when</h2>${sincePart(history)}`}
    ${twin && twinPart(twin, byCause)}
    ${"causes" in history ? [causesPart(history, testsPart), unexplainedPart(history, testsPart)] : groupsPart(history, testsPart)}`;
}

/** On one test's page, the draft is of that test: in the user's own run if it failed there, or else in the newest. */
function draftAnchor({ test, runs }: History, { from, twin }: HistoryQuery): Markup | undefined {
  const bad = runs.filter(({ failures }) => failures.length > 0).map(({ run }) => run);
  const isOwnRun = test === null || bad.length === 0 || bad.some(({ id }) => id === from?.id);
  const more = { twin, test: test ?? undefined };
  return isOwnRun
    ? from && commandAnchor("Draft issue", "prowlens.draftIssue", { root: from.root }, more)
    : commandAnchor("Draft issue", "prowlens.draftListedRun", bad[0], more);
}

function verdictOf({ verdict, overall, onset }: History): Markup {
  const rate = onset ? `${formatRate(onset.since)} failed from the first bad run on` : `${formatRate(overall)} failed`;
  return markup`<p class="verdict"><strong class="${verdict}">${VERDICTS[verdict]}</strong>
    ${overall.counted > 0 && rate}</p>`;
}

function sincePart({ onset, onlyPull, test }: History): Markup {
  if (onset) return onsetPart(onset, test ?? undefined);
  return markup`<p>${onlyPull === null ? "These runs show no clear start." : describeOnlyPull(onlyPull)}</p>`;
}

function onsetPart({ lastGood, firstBad, commits, before, since, wider, fixed }: Onset, test?: string): Markup {
  const luck = wider && `The last ${formatCount(wider.passes, "pass", "passes")} may have been luck.`;
  const spell = fixed && `${formatRate(fixed.during)} failed until then, and ${fixed.passes} have passed since`;
  const both = { run: firstBad.run, baseline: lastGood.run };
  return markup`<table class="facts">
    ${runRow("Last good", lastGood, `${formatRate(before)} failed up to then`)}
    ${runRow("First bad", firstBad, `${formatRate(since)} failed from then on`, test)}
    ${commitsRow("Commits", commits, commits.length === 0 ? "The two runs name none that differ." : null)}
    ${wider && commitsRow("Wider range", wider.commits, luck)}
    ${fixed && [runRow("Fixed in", fixed.firstGood, spell), commitsRow("Fixed by", fixed.commits)]}
  </table>
  <nav>${commandAnchor("Compare the first bad run with the last good one", "prowlens.compareListedRuns", both)}</nav>`;
}

/** By cause, each cause says whether the second job has it, which its messages might contradict. */
function twinPart({ history, shared, failsTheSameWay }: Twin, byCause = false): Markup {
  const otherwise = shared.length > 0 ? "shares only rarer failures" : "has none of these failure messages";
  const finding = !byCause && (failsTheSameWay ? "fails the same way" : otherwise);
  return markup`<h2>${history.source.job ?? history.source.path} ${finding}</h2>
    ${verdictOf(history)} ${strip(history)}`;
}

function unexplainedPart(history: CauseHistory, testsPart: TestsPart): Markup | null {
  const groups = unexplainedMessages(history);
  const heading = "Runs without a cause, by message";
  return groups.length === 0 ? null : groupsPart({ ...history, groups, twin: null }, testsPart, heading);
}

function groupsPart(
  { groups, runs, twin, test }: History,
  testsPart: TestsPart,
  heading = "Failures by message",
): Markup | null {
  const silent = runs.filter(({ outcome, failures }) => outcome === "failed" && failures.length === 0);
  const rarer = groups.length - GROUPS_SHOWN;
  if (groups.length + silent.length === 0) return null;
  const item = ({ example, template, tests, runIds }: FailureGroup): Markup => {
    const inTwin = twin?.shared.find((group) => group.template === template)?.runIds.length;
    return markup`<li>
      <p><strong>${formatCount(runIds.length, "run")}</strong>${inTwin && `, and ${inTwin} of the second job`}</p>
      ${strip({ runs: runs.map((run) => withOnly(template, run)), onset: null, test }, undefined, new Set(runIds))}
      <pre>${shorten(example, MESSAGE_LENGTH)}</pre>
      ${test === null && testsPart(tests)}
    </li>`;
  };
  return markup`<h2>${heading}</h2>
    <ul class="groups">${groups.slice(0, GROUPS_SHOWN).map(item)}</ul>
    ${rarer > 0 && markup`<p>and ${formatCount(rarer, "rarer message")}</p>`}
    ${[...groupBy(silent, whyNoMessage)].map(([why, { length }]) => markup`<p>${formatCount(length, "failed run")}: ${why}</p>`)}`;
}

function withOnly(template: string, run: HistoryRun): HistoryRun {
  return { ...run, failures: run.failures.filter((failure) => failure.template === template) };
}
