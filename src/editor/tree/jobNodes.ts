import { addressOf, type JobRef } from "../../model/remote";
import { describeRun, type LocalRun } from "../runs/runLabels";
import { keyOf, type Listing } from "./jobListings";
import { errorNode, icon, loadingNode, sentenceNode, type TreeNode } from "./node";
import { localRunNode, remoteRunNode } from "./runNodes";
import type { TreeSources } from "./sources";

const LONGEST_ID = 20;

interface Job {
  name: string;
  /** Null when only local folders name it. */
  ref: JobRef | null;
  isWatched: boolean;
  local: LocalRun[];
}

/** The jobs that are watched or have runs on this machine, by name, and then the folders that name no job. */
export async function topNodes(sources: TreeSources): Promise<TreeNode[]> {
  const { known, library } = sources;
  const [watched, runs] = await Promise.all([library.watchedJobs(), known.all()]);
  const local = await Promise.all(runs.map(describeRun));
  local.sort((a, b) => (b.started ?? 0) - (a.started ?? 0));

  const jobs = new Map<string, Job>(
    watched.map((ref) => [keyOf(ref), { name: ref.job, ref, isWatched: true, local: [] }]),
  );
  for (const run of local) {
    if (run.job === null) continue;
    const ref = run.stored?.summary ? library.jobOf(run.stored.summary.run) : null;
    const key = ref ? keyOf(ref) : run.job;
    const job = jobs.get(key) ?? { name: run.job, ref, isWatched: false, local: [] };
    jobs.set(key, job);
    job.local.push(run);
  }
  return [
    ...[...jobs].sort(([, a], [, b]) => (a.name < b.name ? -1 : 1)).map(([key, job]) => jobNode(sources, key, job)),
    ...local.filter(({ job }) => job === null).map((run) => localRunNode(sources, run)),
  ];
}

function jobNode(sources: TreeSources, key: string, { name, ref, isWatched, local }: Job): TreeNode {
  return {
    key,
    label: name,
    description: isWatched ? "watched" : undefined,
    tooltip: () => [name, ref ? addressOf(ref) : "Runs in folders on this machine"],
    icon: icon(isWatched ? "eye" : "server-process"),
    tags: ["job", ref !== null && "remote", ref !== null && (isWatched ? "watched" : "watchable")],
    job: ref ?? undefined,
    holds: local.map(({ root }) => root),
    // Listing a job is a request, which waits until the user asks for it.
    isExpanded: !isWatched,
    children: () =>
      ref && isWatched
        ? watchedRuns(sources, ref, sources.listings.of(ref), local)
        : local.map((run) => localRunNode(sources, run)),
  };
}

function watchedRuns(sources: TreeSources, job: JobRef, listing: Listing, local: LocalRun[]): TreeNode[] {
  for (const { root, stored } of local.filter(({ stored }) => stored?.summary?.state === "running")) {
    const listed = listing.runs.find(({ run }) => run.id === stored?.summary?.run.id);
    if (listed) sources.fetcher.catchUp(listed, root);
  }
  const fetched = new Set(local.map(({ stored }) => stored?.summary?.run.id));
  const runs = [
    ...local.map((run) => localRunNode(sources, run)),
    ...listing.runs.filter(({ run }) => !fetched.has(run.id)).map((summary) => remoteRunNode(sources, summary)),
  ];
  // Build ids rise with time, and are too long to be numbers.
  const idOf = ({ run }: TreeNode): string => (run?.id ?? "").padStart(LONGEST_ID, "0");
  runs.sort((a, b) => (idOf(a) < idOf(b) ? 1 : -1));
  return [...runs, ...listingState(job, listing)];
}

function listingState(job: JobRef, { runs, next, isLoading, error }: Listing): TreeNode[] {
  if (isLoading) return [loadingNode("Listing runs…")];
  if (error !== undefined) return [errorNode(error, { job })];
  if (runs.length === 0) return [sentenceNode("The bucket holds no runs of this job.")];
  const onClick = { command: "prowlens.loadMoreRuns", arguments: [job] };
  return next === null ? [] : [{ key: "more", label: "Load more", icon: icon("ellipsis"), onClick }];
}
