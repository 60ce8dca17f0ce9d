import type { CauseGroup, CauseHistory } from "../../model/across";
import { describeGaps, NO_CHANGES, remarkOnStart } from "../../model/acrossText";
import type { Change } from "../../model/comparison";
import { formatCount, formatRate, shortCommit } from "../../model/format";
import { markup, type Markup } from "../compare/markup";
import { strip } from "../compare/strip";
import { causeTitle, commitsRow, placePart, runRow } from "./parts";

const CHANGES_SHOWN = 8;

export type TestsPart = (tests: string[]) => Markup;

/** The part of the history page that groups the red runs by cause. */
export function causesPart(history: CauseHistory, testsPart: TestsPart): Markup {
  const { causes, runs, twin } = history;
  const item = (group: CauseGroup): Markup => {
    const { rate, since, first, last, before, commits, changes, example, inTwin, tests } = group;
    const isRepeated = group.runs.length > 1;
    const twinName = twin?.history.source.job ?? "the second job";
    // A red run counts for a cause even where the history leaves it out, as when Prow lost its pod.
    const red = runs.map((run) => ({ ...run, outcome: "failed" }) as const);
    return markup`<li>
      <p>${causeTitle(group)}</p>
      ${strip({ runs: red, onset: null, test: tests[0] ?? null }, undefined, new Set(group.runs))}
      <table class="facts">
        <tr><th>Rate</th><td>${formatRate(rate)}${before && isRepeated && `; ${formatRate(since)} from its first run on`}</td></tr>
        ${inTwin && markup`<tr><th>Second job</th><td>${formatRate(inTwin)} of ${twinName} have it</td></tr>`}
        ${runRow("First", first, null, tests[0])}
        ${isRepeated && runRow("Last", last, null, tests[0])}
        ${commitsRow("Commits", commits, remarkOnStart(group))}
        ${changes && markup`<tr><th>Changed</th><td>${changesPart(changes)}</td></tr>`}
        ${tests.length > 0 && markup`<tr><th>Fails</th><td>${testsPart(tests)}</td></tr>`}
        ${example && markup`<tr><th>Evidence</th><td>${placePart(last.run, example)}</td></tr>`}
      </table>
    </li>`;
  };
  const gaps = describeGaps([history]);
  return markup`<h2>Failures by cause</h2>
    <ul class="groups">${causes.map(item)}</ul>
    <p>${gaps || (causes.length === 0 && "No run is red.")}</p>`;
}

function changesPart(changes: Change[]): Markup {
  if (changes.length === 0) return markup`${NO_CHANGES}`;
  const value = (text: string | null): Markup => markup`<code>${shortCommit(text ?? "not set")}</code>`;
  const more = changes.length - CHANGES_SHOWN;
  return markup`${changes.slice(0, CHANGES_SHOWN).map(({ what, before, after }) => markup`<p>${what}: ${value(before)} → ${value(after)}</p>`)}
    ${more > 0 && markup`<p class="quiet">and ${formatCount(more, "more change")}</p>`}`;
}
