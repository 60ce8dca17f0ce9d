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
  state: RunState;
  /** Such as "failed · 2 hours ago · 41 min · PR 1234". */
  status: string;
  icon: vscode.ThemeIcon;
  started: number | null;
}

/** `url` is the page on Deck that a folder's own metadata names. */
export type LocalRun = KnownRun & RunLabel & { url: string | null };

const STATES: Record<RunState, { word: string; icon: string; colour?: string }> = {
  passed: { word: "passed", icon: "pass", colour: "testing.iconPassed" },
  failed: { word: "failed", icon: "error", colour: "testing.iconFailed" },
  running: { word: "running", icon: "history", colour: "testing.iconQueued" },
  aborted: { word: "aborted", icon: "circle-slash", colour: "testing.iconSkipped" },
  "never-started": { word: "never started", icon: "debug-disconnect", colour: "list.warningForeground" },
  error: { word: "errored", icon: "warning", colour: "list.warningForeground" },
  unknown: { word: "", icon: "circle-large-outline" },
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
  const info: Partial<RunInfo> = await readRunInfo(run.root).catch(() => ({}));
  const { id, job = null, result, started = null, finished = null, repos, url = null } = info;
  const state = STATE_OF_RESULT[result ?? ""] ?? "unknown";
  const pull = repos?.[0]?.pulls[0]?.number ?? null;
  return { ...run, ...label({ name: id ?? path.basename(run.root), job, state, started, finished, pull }), url };
}

type RunFacts = Omit<RunLabel, "status" | "icon"> & { finished: number | null; pull: number | null };

function label({ name, job, state, started, finished, pull }: RunFacts): RunLabel {
  const { word, icon, colour } = STATES[state];
  const parts = [
    word,
    started !== null && formatDistanceToNowStrict(started, { addSuffix: true }),
    started !== null && finished !== null && formatDuration(finished - started),
    pull !== null && `PR ${pull}`,
  ];
  const themeIcon = new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined);
  return { name, job, state, started, status: parts.filter(Boolean).join(" · "), icon: themeIcon };
}
