import { formatMinute, shorten } from "../../model/format";
import type { History, HistoryRun, Outcome } from "../../model/history";
import { commandUri } from "../shell/safeText";
import { markup, type Markup } from "./markup";

const OUTCOMES: Record<Outcome, string> = {
  passed: "passed",
  failed: "failed",
  flaky: "passed on a retry",
  "not-counted": "does not count",
};
const NO_RESULT = {
  read: "the test did not run",
  absent: "it has no JUnit",
  unreadable: "its JUnit could not be read",
};
const MESSAGE_LENGTH = 160;

/** One cell for each run, oldest first, where a click opens it at the failure that the row is about. With `only`, a thin row that shows just those. */
export function strip(
  { runs, onset, test }: Pick<History, "runs" | "onset" | "test">,
  ownId?: string,
  only?: Set<string>,
): Markup {
  const cells = runs.toReversed().map((summary) => {
    const { run, outcome } = summary;
    if (only && !only.has(run.id)) return markup`<span class="cell blank"></span>`;
    const above = run.id === onset?.firstBad.run.id && markup`<span class="flag above">first bad</span>`;
    const below = run.id === ownId && markup`<span class="flag below">this run</span>`;
    const listed = { run, test: test ?? (only && summary.failures[0]?.test) };
    const [href, description] = [commandUri("prowlens.fetchListedRun", [listed]), describe(summary)];
    return markup`<a class="cell ${outcome}" href="${href}" title="${description}"
      aria-label="${description}">${above}${below}</a>`;
  });
  if (only) return markup`<div class="strip thin">${cells}</div>`;
  const [oldest, newest] = [runs.at(-1)?.started, runs[0]?.started].map((time) => (time ? formatMinute(time) : ""));
  return markup`<div class="picture"><div class="strip">${cells}</div>
    <div class="axis quiet"><span>${oldest}</span> <span>${runs.length > 1 && newest}</span></div></div>`;
}

export function legend(): Markup {
  const keys = Object.entries(OUTCOMES).map(
    ([outcome, words]) => markup`<span class="cell ${outcome}"></span> ${words} `,
  );
  return markup`<p class="legend quiet">${keys}<span class="hint">Click a run to fetch it.</span></p>`;
}

function describe({ run, state, outcome, started, reports, failures: [failure] }: HistoryRun): string {
  const reason = reports === null ? state.replace("-", " ") : NO_RESULT[reports];
  return [
    `${run.id} ${OUTCOMES[outcome]}${outcome === "not-counted" ? `: ${reason}` : ""}`,
    [started !== null && formatMinute(started), run.pull !== null && `PR ${run.pull}`].filter(Boolean).join(", "),
    failure && shorten(failure.reason, MESSAGE_LENGTH),
  ]
    .filter(Boolean)
    .join("\n");
}
