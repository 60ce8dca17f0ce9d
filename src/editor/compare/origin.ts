import * as vscode from "vscode";
import type { JobRef, RunRef } from "../../model/remote";
import { chooseJob } from "../fetching/watchJob";
import { activeSubject, type Subject } from "../runs/subject";
import type { Services } from "../services";
import { withProgressIfSlow } from "../shell/progress";

/** A link to a job, a row of the tree, or a run on this machine. */
export type JobArgument = string | { job?: JobRef; run?: RunRef; root?: string; subject?: Subject; holds?: string[] };

export interface JobAtHand {
  job: JobRef;
  /** The run on this machine that the user came from. */
  from?: { root: string; id: string };
}

/** The job that a command names, or that of the active run. With neither it asks, under this title. */
export async function jobAtHand(
  services: Services,
  argument: JobArgument | undefined,
  title: string,
): Promise<JobAtHand | undefined> {
  const { library } = services;
  const named = typeof argument === "string" ? {} : (argument ?? (await activeSubject(services)) ?? {});
  const { job, run, root, subject, holds }: Exclude<JobArgument, string> = named;
  const local = root ?? subject?.root;
  if (local !== undefined) return jobOfRun(services, local);
  if (!job && holds?.[0] !== undefined) return { job: (await jobOfRun(services, holds[0])).job };
  const given = typeof argument === "string" ? argument : (job ?? (run && library.jobOf(run)));
  const chosen = await chooseJob(services, title, given);
  return chosen && { job: chosen };
}

export async function jobOfRun(services: Services, root: string): Promise<JobAtHand> {
  const origin = await originOfRun(services, root);
  return { job: services.library.jobOf(origin), from: { root, id: origin.id } };
}

/** Fetches and opens a run, and gives its folder. Undefined if the fetch failed or was cancelled. */
export async function fetchedRoot(
  { known }: Services,
  listed: { run: RunRef; test?: string },
): Promise<string | undefined> {
  await vscode.commands.executeCommand("prowlens.fetchListedRun", listed);
  const fetched = (await known.all()).find(({ stored }) => stored?.summary?.run.path === listed.run.path);
  return fetched?.stored?.complete ? fetched.root : undefined;
}

/** Where in a bucket a run on this machine came from. */
export async function originOfRun({ library, runs }: Services, root: string): Promise<RunRef> {
  const { info } = await runs.ask(root, "overview", {});
  return withProgressIfSlow("Looking up the job", (signal) => library.originOf(root, info, signal));
}
