import type { RunRef, RunState, RunSummary } from "../model/remote";
import { timeOfId } from "./buildIds";
import { listAt, parseJson, textAt, valueAt } from "./json";

const KUBERNETES = "kubernetes/kubernetes";
/** A greater number is in milliseconds, or is no time at all. */
const LATEST_EPOCH_SECONDS = 1e11;
const NEVER_STARTED = /^(?:Pod (?:scheduling|pending) timeout|Pod can not be created|Terminal error)/;
const STATES: Record<string, RunState> = {
  SUCCESS: "passed",
  FAILURE: "failed",
  ABORTED: "aborted",
  ERROR: "error",
  PENDING: "running",
};

/** Summarises a run from its metadata files. `read` returns null for one that the run lacks. */
export async function summarise(run: RunRef, read: (file: string) => Promise<string | null>): Promise<RunSummary> {
  const texts = await Promise.all(["started.json", "finished.json", "prowjob.json"].map(read));
  const [started, finished, prowJob] = texts.map(parseJson);
  const isOver = texts[1] !== null;
  const result = resultOf(finished, prowJob) ?? (!isOver && (started ?? prowJob) !== undefined ? "PENDING" : null);
  return {
    run: { ...run, deck: run.deck ?? deckOf(prowJob) },
    state: stateOf(result, started, prowJob),
    result,
    description: textAt(prowJob, "status", "description"),
    started: secondsAt(started) ?? dateAt(prowJob, "startTime") ?? plausibleTimeOfId(run.id),
    finished: secondsAt(finished) ?? dateAt(prowJob, "completionTime"),
    commits: commitsOf(started, finished, prowJob),
  };
}

function resultOf(finished: unknown, prowJob: unknown): string | null {
  const written = textAt(finished, "result")?.toUpperCase();
  if (written !== undefined) return written === "FAILED" ? "FAILURE" : written;
  const passed = valueAt(finished, "passed");
  if (typeof passed === "boolean") return passed ? "SUCCESS" : "FAILURE";
  const state = textAt(prowJob, "status", "state")?.toUpperCase() ?? "";
  return state !== "PENDING" && state in STATES ? state : null;
}

/** A pod that is stopped cannot tell why. Only Prow knows whether someone meant to stop it. */
function stateOf(result: string | null, started: unknown, prowJob: unknown): RunState {
  const [prowState, description] = [textAt(prowJob, "status", "state"), textAt(prowJob, "status", "description")];
  if (prowState === "aborted" && result !== "SUCCESS") return "aborted";
  const isError = result === "ERROR" || (result === "ABORTED" && prowState === "error");
  if (!isError) return STATES[result ?? ""] ?? "unknown";
  return (description === null ? started === undefined : NEVER_STARTED.test(description)) ? "never-started" : "error";
}

function commitsOf(started: unknown, finished: unknown, prowJob: unknown): RunSummary["commits"] {
  const commits = new Map<string | null, string | null>();
  for (const refs of [valueAt(prowJob, "spec", "refs"), ...listAt(prowJob, "spec", "extra_refs")]) {
    const [org, repo] = [textAt(refs, "org"), textAt(refs, "repo")];
    if (org && repo) commits.set(`${org}/${repo}`, commitIn(textAt(refs, "base_sha")));
  }
  for (const repo of Object.keys(valueAt(started, "repos") ?? {})) {
    const base = textAt(started, "repos", repo)?.split(",")[0] ?? null;
    commits.set(onGitHub(repo), commits.get(onGitHub(repo)) ?? commitIn(base));
  }
  // A periodic names only a branch. The commit that it cloned, or the build that it tested, is given apart.
  const [main = null] = commits.keys();
  const cloned = commitIn(textAt(started, "repo-commit"));
  const versions = [
    textAt(finished, "metadata", "revision"),
    textAt(finished, "metadata", "job-version"),
    textAt(finished, "job-version"),
    textAt(finished, "revision"),
    textAt(started, "repo-version"),
  ].filter((version) => commitIn(version) !== null);
  const build = commitIn(versions.find((version) => /^v1\.\d+\.\d+\S*\+/.test(version ?? "")) ?? null);
  commits.set(main, commits.get(main) ?? cloned ?? (build === null ? commitIn(versions[0] ?? null) : null));
  const known = [...commits].flatMap(([repo, commit]) => (commit === null ? [] : [{ repo, commit }]));
  // Only Kubernetes numbers its builds like `v1.31.0-alpha.0.12+<commit>`. Jobs test one without cloning it.
  const isNew = build !== null && !known.some(({ repo, commit }) => repo === KUBERNETES || commit.startsWith(build));
  return isNew ? [{ repo: KUBERNETES, commit: build }, ...known] : known;
}

/** Old runs name a repository by its Go import path. */
function onGitHub(repo: string): string {
  return repo
    .replace(/^github\.com\//, "")
    .replace(/^k8s\.io\//, "kubernetes/")
    .replace(/^sigs\.k8s\.io\//, "kubernetes-sigs/");
}

function commitIn(text: string | null): string | null {
  return /(?:^|[:+])([0-9a-f]{7,40})(?:-dirty)?$/.exec(text ?? "")?.[1] ?? null;
}

function deckOf(prowJob: unknown): string | null {
  return /^(https?:\/\/[\w.:/-]+?)\/view\//.exec(textAt(prowJob, "status", "url") ?? "")?.[1] ?? null;
}

function secondsAt(metadata: unknown): number | null {
  const seconds = Number(valueAt(metadata, "timestamp"));
  return seconds > 0 && seconds < LATEST_EPOCH_SECONDS ? Math.round(seconds * 1000) : null;
}

function dateAt(prowJob: unknown, field: string): number | null {
  return Date.parse(textAt(prowJob, "status", field) ?? "") || null;
}

function plausibleTimeOfId(id: string): number | null {
  const time = timeOfId(id);
  return time !== null && time <= Date.now() ? time : null;
}
