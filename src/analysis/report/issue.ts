import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, FailureSummary, Triage } from "../../model/answers";
import { causeHeading, formatCount, shorten } from "../../model/format";
import type { History } from "../../model/history";
import type { Issue, IssueContext } from "../../model/issue";
import { isSamePlace } from "../../model/places";
import type { Owner } from "../../model/signature";
import { describeBaselineChanges, describeNewErrors, describeOnsetChanges } from "./differences";
import { bullets, code, fenced, link, paragraphs, plain, prose } from "./markdown";
import { assertionLink, factLine, type Links, placeLink, quoted, runLink } from "./references";
import { tellingPhrase, triagePageUrl } from "./shortcuts";
import { describeSince, describeTwin, onsetBefore } from "./since";

const TESTS_LISTED = 10;
const OTHER_CAUSES_LISTED = 2;
const TITLE_LENGTH = 200;
const OWNERS: Record<Owner, string> = {
  infrastructure: "the infrastructure",
  product: "the product",
  test: "the test",
  change: "the pull request under test",
};
const KINDS: Partial<Record<FailureSummary["kind"], string>> = {
  setup: "the suite's set-up or teardown",
  build: "a build step",
  step: "a step of the job",
  job: "the job itself",
};

/** Fills in Kubernetes's failing-test or flaking-test form. What is unknown says so. */
export async function draftIssue(index: RunIndex, triage: Triage, context: IssueContext): Promise<Issue> {
  const { failures, causes } = reportedIn(triage, context.failure);
  const [first] = failures;
  const { history, links, testgridUrl } = context;
  const label = labelOf(triage, first, history);
  const subject = first && (first.kind === "test" || !triage.run.job) ? first.test : [triage.run.job, first?.test];
  const others = failures.length > 1 ? ` and ${failures.length - 1} more` : "";
  const name = shorten(plain([subject].flat().filter(Boolean).join(": ") || "Unknown job"), TITLE_LENGTH);
  return {
    form: label === "Flaking Test" ? "flaking" : "failing",
    title: `[${label}] ${name}${others}`,
    fields: {
      jobs: describeJobs(triage, context),
      tests: describeTests(triage, failures),
      since: describeSince(triage.run, first, history, links),
      testgrid: testgridUrl ?? "Unknown: the run's metadata names no TestGrid tab.",
      reason: describeReason(index, triage, first, causes, links),
      additional: await describeRest(index, triage, first, causes, context),
      sigs: describeSigs(failures),
    },
  };
}

/** Failing and flaking are claims about several runs, so one failure makes neither. */
function labelOf({ run }: Triage, failure: FailureSummary | undefined, history: History | null): string {
  if (!failure && run.result === "SUCCESS") return "No Failure";
  if (failure?.flaky) return "Flaking Test";
  if (!history || history.onlyPull !== null) return "Test Failure";
  if (history.verdict === "flaking") return "Flaking Test";
  const spell = history.onset?.since ?? history.overall;
  return history.verdict === "failing" && spell.bad > 1 ? "Failing Test" : "Test Failure";
}

/** One issue is about one fault: the chosen failure, or else the first cause's, with the others that it explains. */
export function reportedIn(
  { failures, causes }: Pick<Triage, "failures" | "causes">,
  chosen: number | undefined,
): { failures: FailureSummary[]; causes: Cause[] } {
  const main = chosen ?? causes[0]?.explains[0] ?? 0;
  const ofMain = failures.length === 0 ? causes : causes.filter(({ explains }) => explains.includes(main));
  const positions = ofMain[0]?.explains ?? (chosen === undefined ? [...failures.keys()] : []);
  return { failures: [...new Set([main, ...positions])].flatMap((at) => failures[at] ?? []), causes: ofMain };
}

function describeJobs({ run }: Triage, { history, links }: IssueContext): string {
  const example = run.id === null ? "" : `, as in ${runLink({ job: run.job, id: run.id }, links)}`;
  const job = run.job === null ? `Unknown: the run's files name no job${example}.` : code(run.job) + example;
  return bullets([job, ...(history?.twin?.failsTheSameWay ? [describeTwin(history.twin, links)] : [])]);
}

function describeTests({ failures: all, run }: Triage, failures: FailureSummary[]): string {
  if (failures.length === 0)
    return run.result === "SUCCESS" ? "None: this run passed." : "Unknown: no failure was found.";
  const rows = failures.slice(0, TESTS_LISTED).map(({ test, kind, flaky }) => {
    const remarks = [KINDS[kind], flaky && "passed on a retry"].filter(Boolean).join("; ");
    return code(test) + (remarks && ` (${remarks})`);
  });
  const [unlisted, unrelated] = [failures.length - rows.length, all.length - failures.length];
  return paragraphs(
    bullets([...rows, ...(unlisted > 0 ? [`and ${unlisted} more`] : [])]),
    unrelated > 0 && `The run has ${formatCount(unrelated, "other failure")}, not shown to share this cause.`,
  );
}

function describeReason(
  index: RunIndex,
  triage: Triage,
  failure: FailureSummary | undefined,
  [cause]: Cause[],
  links: Links,
): string {
  const failed =
    failure &&
    paragraphs(
      `The failure${failure.at ? `, at ${placeLink(failure.at, links)}` : ""}:`,
      fenced(quoteOf(failure)),
      assertionLink(index, index.failures[triage.failures.indexOf(failure)]),
      failure.stack && !cause && factLine(failure.stack, links),
    );
  if (!cause)
    return paragraphs(
      triage.run.result === "SUCCESS" ? "None." : "Unknown: no cause was found in the run's files.",
      failed,
    );

  const { title, confidence, owner, evidence, facts = [], next } = cause;
  const steps = evidence.filter((place) => !isSamePlace(place, failure?.at));
  return paragraphs(
    `**${causeHeading(confidence)} (${confidence} confidence):** ${prose(title)}`,
    owner && `This points to ${OWNERS[owner]}.`,
    failed,
    steps.length > 0 && (steps.length > 1 ? "The evidence, from root to symptom:" : "The evidence:"),
    ...steps.map((step, position) => quoted(`${position + 1}.`, step, links)),
    next && `**Next step:** ${prose(next)}`,
    facts.length > 0 && `From the run:\n\n${bullets(facts.map((fact) => factLine(fact, links)))}`,
  );
}

/** The reason may lie beyond the message's first lines. */
function quoteOf({ message, reason }: FailureSummary): string {
  const words = new Set(message.split(/\W+/));
  return reason.split(/\W+/).every((word) => words.has(word)) ? message : `${message}\n…\n${reason}`;
}

async function describeRest(
  index: RunIndex,
  { run, comparison, missing }: Triage,
  failure: FailureSummary | undefined,
  [cause, ...otherCauses]: Cause[],
  { history, lastGood, links }: IssueContext,
): Promise<string> {
  const others = otherCauses
    .slice(0, OTHER_CAUSES_LISTED)
    .map(({ title, confidence }) => `${prose(title)} (${confidence} confidence)`);
  return paragraphs(
    lastGood && onsetBefore(run, history) && (await describeOnsetChanges(index, lastGood, links)),
    comparison && describeBaselineChanges(comparison, lastGood, links),
    comparison && describeNewErrors(comparison, cause, links),
    history?.twin?.failsTheSameWay === false && describeTwin(history.twin, links),
    others.length > 0 && `Also possible:\n\n${bullets(others)}`,
    missing.length > 0 && `What would settle it, but is not in the run:\n\n${bullets(missing.map(prose))}`,
    failure &&
      `${link("Search Triage", triagePageUrl(failure.test, tellingPhrase(failure)))} for this failure in other jobs.`,
    `Drafted with Prowlens.${cause ? " The cause is inferred from the logs, and was not reproduced." : ""}`,
  );
}

function describeSigs(failures: FailureSummary[]): string {
  const sigs = new Set(
    failures.flatMap(({ test }) => [...test.matchAll(/\[sig-([a-z][a-z-]*)\]/g)].map(([, sig]) => sig)),
  );
  if (failures.some(({ test }) => test.startsWith("ClusterLoader"))) sigs.add("scalability");
  if (sigs.size === 0) return "Unknown: no test's name has a SIG tag.";
  return [...sigs].map((sig) => `/sig ${sig}`).join("\n");
}
