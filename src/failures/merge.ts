import { sum } from "es-toolkit";
import { compareText } from "../model/collections";
import type { Attempt, Failure, Section, TestTally } from "../model/failure";
import { keyOfPlace } from "../model/places";
import type { RunInfo } from "../model/run";
import type { FailureFacts, Role } from "./facts";
import { markIncidental } from "./incidental";
import { outlineOf, type Sighting, sightingsIn, type TimeOf } from "./place";
import { foldRepeats, withReasonOf } from "./sameTest";

/** The place that a person would rather be taken to comes first. */
const SOURCES: FailureFacts["source"][] = ["log", "ginkgo-json", "junit", "prow"];
const FAILED_RESULTS = ["FAILURE", "ERROR", "ABORTED"];

/** Settles what failed in a run, from what each of its files says. The order of `facts` does not matter. */
export function mergeFailures(
  facts: FailureFacts[],
  info: RunInfo,
  timeOf: TimeOf,
): { failures: Failure[]; tally: TestTally; sections: Map<string, Section[]>; notes: string[] } {
  const files = facts.toSorted(bestFirst);
  const sightings = markIncidental(
    files.flatMap((file) => sightingsIn(file, timeOf)),
    files,
  );
  const outlined = files.filter(({ sections }) => sections.length > 0);
  const chosen = choose(sightings, info);
  return {
    failures: chosen.map(({ test, kind, framework, goPackage, flaky, incidental, attempts }) => {
      return { test: test ?? info.job ?? "Job", kind, framework, goPackage, flaky, incidental, attempts };
    }),
    tally: tallyOf(files),
    sections: new Map(outlined.map((file) => [file.file, outlineOf(file, timeOf)])),
    notes: cutShortNotes(sightings, chosen, info),
  };
}

/** What failed the job comes first, then what else went wrong, and the flakes last. */
function choose(sightings: readonly Sighting[], info: RunInfo): Sighting[] {
  const own = foldRepeats(withoutConsoleCopies(sightings.filter(({ role }) => role === "own")));
  const flakes = own.filter(({ flaky }) => flaky);
  if (info.result === "SUCCESS") return flakes;
  const failed = own.filter(({ flaky, incidental }) => !flaky && !incidental);
  const incidental = own.filter(({ flaky, incidental }) => !flaky && incidental);
  const asides = foldRepeats(sightings.filter(({ role }) => role === "aside"));
  const ofWork = sightings.filter(({ incidental }) => !incidental);
  if (failed.length > 0) return [...withReasonOfStep(failed, ofWork), ...asides, ...incidental, ...flakes];
  // Nothing failed in its own right, so the most specific of the things that only wrap a failure stands for it.
  const ending =
    endedByProw(sightings, info) ?? failedStep(ofWork) ?? (asides.length === 0 ? failedJob(ofWork, info) : undefined);
  const isBare = !ending || (ending.role !== "step" && ending.role !== "status" && ending.attempts[0].isWrapper);
  if (isBare && incidental.length > 0)
    return [...incidental.map((one) => ({ ...one, incidental: false })), ...asides, ...flakes];
  return [...(ending ? [spanningRun(ending, info)] : []), ...asides, ...incidental, ...flakes];
}

/** Runners other than Go's name a test differently on the console and in JUnit, so only the report counts. */
function withoutConsoleCopies(own: readonly Sighting[]): readonly Sighting[] {
  const isOthers = ({ kind, framework }: Sighting): boolean => kind === "test" && framework === null;
  const isReported = own.some((one) => one.source === "junit" && isOthers(one) && !one.incidental && !one.flaky);
  return isReported ? own.filter((one) => one.source !== "log" || !isOthers(one)) : own;
}

/** A report that only says "Failed" of the one thing that did is explained by the log of the step that ran it. */
function withReasonOfStep(failed: readonly Sighting[], sightings: readonly Sighting[]): readonly Sighting[] {
  const [only] = failed;
  if (!only || failed.length > 1 || only.source === "log" || only.framework === "ginkgo") return failed;
  const step = failedStep(sightings) ?? withRole(sightings, "exit")[0];
  const [attempt, ...retries] = only.attempts;
  return step ? [{ ...only, attempts: [withReasonOf(step.attempts[0], attempt), ...retries] }] : failed;
}

/** A time limit or an abort is no further failure beside failed tests, but it means that others may not have run. */
function cutShortNotes(sightings: readonly Sighting[], chosen: readonly Sighting[], info: RunInfo): string[] {
  const ending = endedByProw(sightings, info);
  if (!ending || !chosen.some(({ role, flaky }) => role === "own" && !flaky)) return [];
  const [{ at, message }] = ending.attempts;
  return [`The job was also cut short, so some tests may not have run (${keyOfPlace(at)}): ${message.split("\n")[0]}`];
}

/** Prow's status says that it ended the job, and the job's pod says why. */
function endedByProw(sightings: readonly Sighting[], { result }: RunInfo): Sighting | undefined {
  const statuses = withRole(sightings, "status");
  const status = statuses.find(({ source }) => source === "prow") ?? statuses[0];
  const [pod] = withRole(sightings, "pod");
  if (!status || !pod) return status ?? (result === "PENDING" ? undefined : pod);
  const [stated] = status.attempts;
  const { message, reason, isWrapper, named, mentioned, reasons } = pod.attempts[0];
  return {
    ...status,
    attempts: [
      {
        ...stated,
        message: `${stated.message}\n${message}`,
        reason,
        isWrapper,
        named,
        mentioned,
        reasons: [...reasons, ...stated.reasons],
      },
    ],
  };
}

/** The first step that failed. A harness's report names it best, and the log shows best where. */
function failedStep(sightings: readonly Sighting[]): Sighting | undefined {
  const steps = withRole(sightings, "step");
  const [first, ...later] = steps.filter(({ source }) => source === "log");
  const reports = steps.filter(({ source }) => source !== "log");
  const [reported] = reports;
  if (first) {
    // The step's own account may be cut off, or be quoted only further down, in its own log or in the report.
    const accounts = [first, ...later.filter(({ kind }) => kind === "step"), ...reports];
    const { attempts } = accounts.find(({ attempts }) => !attempts[0].isWrapper) ?? first;
    const [account] = attempts;
    const logged: Sighting = {
      ...first,
      attempts: account.at.file === first.file ? attempts : [withReasonOf(account, first.attempts[0])],
    };
    const isOnlyWrapper = !reported || /^Run multi-stage|^Run template/.test(reported.test ?? "");
    return isOnlyWrapper ? logged : { ...logged, test: reported.test, kind: reported.kind };
  }
  if (!reported) return undefined;
  const shown = [...withRole(sightings, "exit"), ...withRole(sightings, "guess")].find(
    ({ source }) => source === "log",
  );
  if (reported.kind !== "step" || !shown?.attempts[0].reasons.length) return reported;
  const [attempt] = shown.attempts;
  const [stated] = reported.attempts;
  return {
    ...reported,
    attempts: [withReasonOf(stated, { ...attempt, reasons: [...attempt.reasons, ...stated.reasons] })],
  };
}

function failedJob(sightings: readonly Sighting[], { result }: RunInfo): Sighting | undefined {
  const [exit] = withRole(sightings, "exit");
  if (exit || !FAILED_RESULTS.includes(result ?? "")) return exit;
  const guesses = withRole(sightings, "guess");
  return (
    guesses.find(({ file }) => file.endsWith("build-log.txt")) ??
    guesses.find(({ source }) => source === "prow") ??
    guesses[0]
  );
}

/** Scripts print no times, so a failure without a window of its own gets the run's. */
function spanningRun(sighting: Sighting, { started, finished }: RunInfo): Sighting {
  const [attempt, ...retries] = sighting.attempts;
  const { window } = attempt;
  if (started === null || (window !== null && window.from < window.to)) return sighting;
  const to = attempt.at.time !== null && attempt.at.time > started ? attempt.at.time : finished;
  const widened: Attempt = { ...attempt, window: to !== null && to >= started ? { from: started, to } : window };
  return { ...sighting, attempts: [widened, ...retries] };
}

function withRole(sightings: readonly Sighting[], role: Role): Sighting[] {
  return sightings.filter((sighting) => sighting.role === role);
}

/** Reports of one kind are shards, and add up. Different kinds, and different logs, repeat one another. */
function tallyOf(files: readonly FailureFacts[]): TestTally {
  const tallies = (wanted: FailureFacts["source"]): TestTally[] =>
    files.flatMap(({ source, tally }) => (source === wanted && tally ? [tally] : []));
  const counted =
    [tallies("junit"), tallies("ginkgo-json"), tallies("log").slice(0, 1)].find((list) => list.length > 0) ?? [];
  const total = (outcome: keyof TestTally): number => sum(counted.map((tally) => tally[outcome]));
  return { passed: total("passed"), failed: total("failed"), skipped: total("skipped") };
}

function bestFirst(a: FailureFacts, b: FailureFacts): number {
  const isBuildLog = ({ file }: FailureFacts): number => Number(file.endsWith("build-log.txt"));
  const depthOf = ({ file }: FailureFacts): number => file.split("/").length;
  return (
    SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source) ||
    isBuildLog(b) - isBuildLog(a) ||
    depthOf(a) - depthOf(b) ||
    compareText(a.file, b.file)
  );
}
