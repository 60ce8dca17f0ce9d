import path from "node:path";
import { formatDistanceToNowStrict } from "date-fns/formatDistanceToNowStrict";
import * as vscode from "vscode";
import { readRunInfo } from "../../engine/paths";
import { formatDuration } from "../../model/format";
import type { RunState, RunSummary } from "../../model/remote";
import type { RunInfo } from "../../model/run";
import type { KnownRun } from "./knownRuns";

/** How a run appears in the tree and in pickers. */
export interface RunLabel {
  /** Its build id, or else its folder's name. */
  name: string;
  job: string | null;
  /** Such as "Failed, 2 hours ago". A build id would fill a narrow view, so it comes among the details. */
  headline: string;
  /** Such as "41 min · PR 1234 · 1248207834168954881". */
  details: string;
  icon: vscode.ThemeIcon;
  started: number | null;
}

/** `url` is the page on Deck that a folder's own metadata names. */
export type LocalRun = KnownRun & RunLabel & { url: string | null };

const STATES: Record<RunState, { word: string; icon: string; colour?: string }> = {
  passed: { word: "Passed", icon: "pass", colour: "testing.iconPassed" },
  failed: { word: "Failed", icon: "error", colour: "testing.iconFailed" },
  running: { word: "Running", icon: "history", colour: "testing.iconQueued" },
  aborted: { word: "Aborted", icon: "circle-slash", colour: "testing.iconSkipped" },
  "never-started": { word: "Never started", icon: "debug-disconnect", colour: "list.warningForeground" },
  error: { word: "Errored", icon: "warning", colour: "list.warningForeground" },
  unknown: { word: "No result", icon: "circle-large-outline" },
};

const STATE_OF_RESULT: Record<string, RunState> = {
  SUCCESS: "passed",
  FAILURE: "failed",
  ABORTED: "aborted",
  ERROR: "error",
  PENDING: "running",
};

export function describeSummary({ run, state, started, finished }: RunSummary): RunLabel {
  return label({ name: run.id, job: run.job, state, started, finished, pull: run.pull });
}

/** Reads a folder's metadata, but does not index it. */
export async function describeRun(run: KnownRun): Promise<LocalRun> {
  if (run.stored?.summary) return { ...run, ...describeSummary(run.stored.summary), url: null };
  const info: Partial<RunInfo> = run.stored?.info ?? (await readRunInfo(run.root).catch(() => ({})));
  const { id, job = null, result, started = null, finished = null, repos, url = null } = info;
  const state = STATE_OF_RESULT[result ?? ""] ?? "unknown";
  const pull = repos?.[0]?.pulls[0]?.number ?? null;
  return { ...run, ...label({ name: id ?? path.basename(run.root), job, state, started, finished, pull }), url };
}

interface RunFacts extends Pick<RunLabel, "name" | "job" | "started"> {
  state: RunState;
  finished: number | null;
  pull: number | null;
}

function label({ name, job, state, started, finished, pull }: RunFacts): RunLabel {
  const { word, icon, colour } = STATES[state];
  const outcome = started === null ? word : `${word}, ${formatDistanceToNowStrict(started, { addSuffix: true })}`;
  const isKnown = state !== "unknown" || started !== null;
  const duration = started !== null && finished !== null ? formatDuration(finished - started) : null;
  const facts = [duration, pull === null ? null : `PR ${pull}`].filter((fact) => fact !== null);
  // With no job above it, only its name says which run it is.
  const parts = job === null ? [name, outcome, ...facts] : [outcome, ...facts, name];
  const [headline = name, ...details] = isKnown ? parts : [];
  const themeIcon = new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined);
  return { name, job, started, headline, details: details.join(" · "), icon: themeIcon };
}
