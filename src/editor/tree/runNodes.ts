import * as vscode from "vscode";
import { findRunsIn } from "../../engine/paths";
import { formatBytes } from "../../model/format";
import type { RunSummary } from "../../model/remote";
import { comparisonNodes } from "../compare/comparisonNodes";
import { isPartlyFetched } from "../runs/knownRuns";
import { describeSummary, type LocalRun } from "../runs/runLabels";
import { fileNodes, leftOutNodes, skippedNodes } from "./fileNodes";
import { findingNodes } from "./findingNodes";
import { group, icon, loadingNode, sentenceNode, type TreeNode } from "./node";
import type { TreeSources } from "./sources";

/** A run on this machine. Expanding it indexes it. */
export function localRunNode(sources: TreeSources, run: LocalRun): TreeNode {
  const { root, stored, headline, details } = run;
  const summary = stored?.summary;
  if (summary?.state === "running") sources.fetcher.catchUp(summary, root);
  return {
    key: summary?.run.id ?? root,
    label: headline,
    description: details,
    tooltip: async () => [
      run.job,
      headline,
      details,
      summary?.description ?? null,
      summary ? `${formatBytes(await sources.library.diskUse(root))} in ${root}` : root,
    ],
    icon: run.icon,
    tags: [
      "run",
      "local",
      summary ? "fetched" : "folder",
      Boolean(summary ?? run.url) && "remote",
      Boolean(summary?.run.pull) && "presubmit",
    ],
    subject: { root },
    run: summary?.run,
    isDormant: sources.runs.peek(root) === undefined,
    children: () => runContents(sources, run),
  };
}

/** A run that a job's listing names, and that has not been fetched. */
export function remoteRunNode({ fetcher }: TreeSources, summary: RunSummary): TreeNode {
  const { run, description } = summary;
  const label = describeSummary(summary);
  return {
    key: `${run.id} in the bucket`,
    label: label.headline,
    description: label.details,
    tooltip: () => [run.job, label.headline, label.details, description, "Click to fetch it."],
    icon: fetcher.isFetching(run) ? icon("loading~spin") : label.icon,
    tags: ["run", "remote", "fetchable", summary.run.pull !== null && "presubmit"],
    run,
    onClick: { command: "prowlens.fetchListedRun", arguments: [{ run }] },
  };
}

async function runContents(sources: TreeSources, run: LocalRun): Promise<TreeNode[]> {
  const { runs, library } = sources;
  const { root } = run;
  const inner = await findRunsIn(root);
  if (inner.length > 1) return [severalRunsNode(root, inner.length)];
  // Before the questions, since a download that ends while they are answered leaves the answers out of date.
  const isFetching = run.stored?.summary ? sources.fetcher.isFetching(run.stored.summary.run) : false;
  const leftOut = await library.leftOut(root);
  const [overview, findings] = await Promise.all([
    runs.ask(root, "overview", {}),
    runs.ask(root, "findings", { absentFiles: leftOut }),
  ]);
  const unfinished = isFetching ? [downloadingNode(root)] : unfinishedFetch(run);
  return [
    ...unfinished,
    ...(overview.complete ? [] : [loadingNode("Indexing…")]),
    ...findingNodes(root, findings, overview, overview.complete && unfinished.length === 0),
    ...comparisonNodes(root, findings.comparison),
    ...fileNodes(root, overview.files),
    ...(isFetching ? [] : leftOutNodes(root, leftOut)),
    ...skippedNodes(overview.skipped),
    ...group(
      "Notes",
      findings.notes.map((note) => sentenceNode(note)),
      { icon: icon("note") },
    ),
  ];
}

/** A folder that was added as one run, and has since been filled with several. */
function severalRunsNode(root: string, count: number): TreeNode {
  const onClick = { command: "prowlens.openRunFolder", arguments: [vscode.Uri.file(root)] };
  return { ...sentenceNode(`This folder holds ${count} runs. Click to list them.`), onClick };
}

/** The notification has a Cancel button too, but it may have been put away. */
function downloadingNode(root: string): TreeNode {
  return { ...loadingNode("Downloading…"), tags: ["downloading"], subject: { root } };
}

function unfinishedFetch(local: LocalRun): TreeNode[] {
  const run = local.stored?.summary?.run;
  if (!run || !isPartlyFetched(local)) return [];
  const onClick = { command: "prowlens.fetchListedRun", arguments: [{ run }] };
  const label = "Resume the fetch";
  return [{ key: label, label, description: "it did not finish", icon: icon("debug-continue"), onClick }];
}
