import * as vscode from "vscode";
import type { JobRef } from "../../model/remote";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { output } from "../shell/messages";
import { pickLive, type Row } from "../shell/pickers";
import { inert } from "../shell/safeText";

const MOST_ROWS = 50;

export function registerWatchJob(services: Services): vscode.Disposable {
  const { library } = services;
  return vscode.Disposable.from(
    registerCommand("prowlens.watchJob", async (argument?: string | { job?: JobRef }) => {
      const job = await chooseJob(services, "Watch job", typeof argument === "string" ? argument : argument?.job);
      if (!job) return;
      await library.watch(job);
      await vscode.commands.executeCommand("prowlens.revealJob", job);
    }),
    registerCommand("prowlens.unwatchJob", ({ job }: { job: JobRef }) => library.unwatch(job)),
  );
}

/** The job that is given, or linked to, or else the one that the user picks. */
export async function chooseJob(
  services: Services,
  title: string,
  given?: JobRef | string,
): Promise<JobRef | undefined> {
  const chosen = given ?? (await pickJob(services, title));
  return typeof chosen === "string" ? jobOfLink(services, chosen) : chosen;
}

/** Gives a job, or a link to one. The buckets' jobs are listed once, when a name is first typed. */
async function pickJob({ library }: Services, title: string): Promise<JobRef | string | undefined> {
  const closed = new AbortController();
  let finder: Promise<JobFinder> | undefined;
  const search = async (query: string): Promise<Row<JobRef | string>[]> => {
    const link = library.findLink(query);
    if (link) return [{ value: link, label: "The job of this link", detail: link }];
    // A link that is only half typed is no job's name.
    if (query.trim() === "" || query.includes(":")) return [];
    finder ??= library.jobNames(closed.signal).then(({ jobs, warnings }) => {
      for (const warning of warnings) output().warn(inert(warning));
      return jobFinder(jobs);
    });
    return (await finder)(query).map((job) => ({ value: job, label: job.job, description: job.bucket }));
  };
  const placeholder = "Type part of a job's name, or paste a link";
  return pickLive({ title, placeholder, search }).finally(() => closed.abort());
}

type JobFinder = (query: string) => JobRef[];

async function jobFinder(jobs: JobRef[]): Promise<JobFinder> {
  const { default: Fuse } = await import("fuse.js");
  const fuse = new Fuse(jobs, { keys: ["job"], ignoreLocation: true, threshold: 0.3 });
  return (query) => {
    const words = query.trim().split(/\s+/);
    return fuse.search({ $and: words.map((job) => ({ job })) }, { limit: MOST_ROWS }).map(({ item }) => item);
  };
}

export async function jobOfLink({ library }: Services, link: string): Promise<JobRef> {
  const target = await library.resolve(link);
  if (target.kind === "pull") throw new Error("That link is to a pull request. Paste a link to one of its runs.");
  return target.kind === "job" ? target : library.jobOf(target.run);
}
