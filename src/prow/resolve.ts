import { FetchError } from "../model/fetchError";
import type { JobRef, ProwInstance, PullRef, RunRef, Target } from "../model/remote";
import { runsOnDeck, urlOfProwJob, urlOfPullRun, urlOfTab } from "./deck";
import type { Http } from "./http";
import { sameHost } from "./instances";
import { jobOf } from "./layout";
import { findLink, type Link } from "./link";
import { missingRun } from "./missingRun";
import { findRun } from "./runs";
import type { Storage } from "./storage";

interface Context {
  storage: Storage;
  http: Http;
  instances: readonly ProwInstance[];
  signal?: AbortSignal;
}

type LinkOf<Kind extends Link["kind"]> = Extract<Link, { kind: Kind }>;

const FORGOTTEN = "Deck forgets a run after a day or two, so use the run's /view/gs/ link or its job history.";

/** Finds what a link leads to. Deck and TestGrid are asked only when the link and the bucket do not tell. */
export async function resolveLink(text: string, context: Context): Promise<Target> {
  const { link, url = "" } = findLink(text, context.instances) ?? {};
  if (link === undefined) {
    throw new FetchError(
      "bad-link",
      "That is not a link to a Prow run, job or pull request. Paste a Spyglass, gcsweb, gs:// or TestGrid link.",
    );
  }
  switch (link.kind) {
    case "run":
      return { ...link, run: await whereverItIs(link.run, url, context) };
    case "pointer": {
      const run = await findRun(context.storage, link.job, link.id, context.signal);
      if (run === null) throw missingRun({ ...link.job, id: link.id });
      return { kind: "run", run, file: link.file, line: link.line };
    }
    case "deck-job":
      return link.id === null ? resolveJobFilter(link, context) : resolveRunId(link, link.id, context);
    case "deck-prowjob": {
      const run = runAt(await urlOfProwJob(context.http, link.deck, link.name, context.signal), context);
      if (run === null) throw new FetchError("not-found", `${link.deck} has no run for that ProwJob. ${FORGOTTEN}`);
      return { kind: "run", run, file: null, line: null };
    }
    case "deck-pull":
      return resolvePull(link, context);
    case "github-pull":
      return resolvePull({ ...link, kind: "deck-pull", deck: deckOfOrg(link.org, context) }, context);
    case "testgrid":
      return resolveTab(link, context);
    default:
      return link;
  }
}

/** Looks for a job in each instance's bucket. The run itself may have expired, but a presubmit needs its pointer. */
export async function findRunByName(
  storage: Storage,
  instances: readonly ProwInstance[],
  name: string,
  id: string,
  signal?: AbortSignal,
): Promise<RunRef | null> {
  for (const job of possibleJobs(instances, name)) {
    const run = (await isGoodGuess(job, { storage, signal })) ? await findRun(storage, job, id, signal) : null;
    if (run !== null) return run;
  }
  return null;
}

async function resolveRunId(link: LinkOf<"deck-job">, id: string, context: Context): Promise<Target> {
  const { deck, job, file, line } = link;
  const stored = await findRunByName(context.storage, instancesAt(deck, context), job, id, context.signal);
  if (stored !== null) return { kind: "run", run: stored, file, line };
  const held = (await runsOnDeck(context.http, deck, context.signal)).find((run) => run.job === job && run.id === id);
  const run = runAt(held?.url ?? null, context);
  if (run === null) throw new FetchError("not-found", `${deck} does not know run ${id}. ${FORGOTTEN}`);
  return { kind: "run", run, file, line };
}

async function resolveJobFilter({ deck, job }: LinkOf<"deck-job">, context: Context): Promise<JobRef> {
  const stored = job.includes("*") ? null : await firstExisting(possibleJobs(instancesAt(deck, context), job), context);
  if (stored) return stored;
  const pattern = new RegExp(`^${job.replace(/[^\w*-]/g, "\\$&").replace(/\*+/g, ".*")}$`);
  const held = (await runsOnDeck(context.http, deck, context.signal)).filter((run) => pattern.test(run.job));
  const names = [...new Set(held.map((run) => run.job))];
  if (names.length > 1) {
    throw new FetchError("bad-link", `That filter matches ${names.length} jobs, such as ${names[0]}. Link to one job.`);
  }
  for (const { url } of held) {
    const run = runAt(url, context);
    if (run) return jobOf(run);
  }
  throw new FetchError("not-found", `${deck} has no recent run of that job. Use a link to the job's history.`);
}

async function resolvePull(link: LinkOf<"deck-pull">, context: Context): Promise<PullRef> {
  const { deck, org, repo, pull } = link;
  const at = (bucket: string, path: string): PullRef => ({ kind: "pull", bucket, deck, path, pull, job: null });
  const candidates = instancesAt(deck, context).flatMap(({ bucket, defaultRepo }) => {
    // Which of these an instance uses depends on its path strategy.
    const folders = [`${org}_${repo}/`];
    if (defaultRepo === `${org}/${repo}`) folders.unshift("");
    else if (defaultRepo?.startsWith(`${org}/`)) folders.unshift(`${repo}/`);
    return folders.map((folder) => at(bucket, `pr-logs/pull/${folder}${pull}`));
  });
  const stored = await firstExisting(candidates, context);
  if (stored) return stored;
  const run = runAt(await urlOfPullRun(context.http, link, context.signal), context);
  if (run) return at(run.bucket, run.path.split("/").slice(0, -2).join("/"));
  throw new FetchError("not-found", `${deck} has no runs of pull request ${pull}. Check the link; runs also expire.`);
}

async function resolveTab({ testgrid, dashboard, tab }: LinkOf<"testgrid">, context: Context): Promise<JobRef> {
  if (tab === null) {
    throw new FetchError("bad-link", "That link names a TestGrid dashboard, not a job. Open a tab and copy its link.");
  }
  // A tab has the name of its job unless the job asks for another.
  const instances = context.instances.filter((instance) => sameHost(instance.testgrid, testgrid));
  const stored = await firstExisting(possibleJobs(instances, tab), context);
  if (stored) return stored;
  const url = await urlOfTab(context.http, { testgrid, dashboard, tab }, context.signal);
  const link = findLink(url ?? "", context.instances)?.link;
  if (link?.kind === "job") return link;
  throw new FetchError("not-found", `${testgrid} names no job for that tab. Use a link to one of the tab's runs.`);
}

function deckOfOrg(org: string, { instances }: Context): string {
  const tester = instances.find(
    ({ orgs = [], defaultRepo }) => orgs.includes(org) || defaultRepo?.startsWith(`${org}/`),
  );
  if (tester) return tester.deck;
  const advice = `Use the pull request's link in Prow, or add an instance whose "orgs" has it.`;
  throw new FetchError("bad-link", `No known Prow instance tests the organisation ${org}. ${advice}`);
}

function instancesAt(deck: string, { instances }: Context): ProwInstance[] {
  return instances.filter((instance) => sameHost(instance.deck, deck));
}

function possibleJobs(instances: readonly ProwInstance[], job: string): JobRef[] {
  if (!/^\w[\w.-]*$/.test(job)) return [];
  return instances.flatMap(({ bucket, deck }) =>
    ["logs", "pr-logs/directory"].map((root): JobRef => ({ kind: "job", bucket, deck, path: `${root}/${job}`, job })),
  );
}

async function firstExisting<T extends JobRef | PullRef>(candidates: T[], context: Context): Promise<T | null> {
  for (const candidate of candidates) if (await isGoodGuess(candidate, context)) return candidate;
  return null;
}

/** A guessed bucket that refuses or is gone may have moved, which Deck will know. */
function isGoodGuess(
  place: { bucket: string; path: string },
  context: Pick<Context, "storage" | "signal">,
): Promise<boolean> {
  return exists(place, context).catch((error: unknown) => {
    if (error instanceof FetchError && ["not-found", "private", "unsupported"].includes(error.kind)) return false;
    throw error;
  });
}

/** An old link may name a run that stayed behind when its bucket moved. */
async function whereverItIs(run: RunRef, url: string, context: Context): Promise<RunRef> {
  const earlier = context.instances.find(({ bucket }) => bucket === run.bucket)?.earlierRunsIn;
  if (earlier === undefined || url.includes(run.bucket)) return run;
  // Whoever is offline may have a copy of it, so a failure is left for the fetch to report.
  return (await exists(run, context).catch(() => true)) ? run : { ...run, bucket: earlier };
}

export async function exists(
  { bucket, path }: { bucket: string; path: string },
  context: Pick<Context, "storage" | "signal">,
): Promise<boolean> {
  for await (const page of context.storage.pages(
    bucket,
    { prefix: `${path}/`, delimiter: "/", maxResults: "1" },
    context.signal,
  )) {
    if (page.objects.length + page.folders.length > 0) return true;
  }
  return false;
}

/** What a server names is only parsed, so that no server can send us on to another. */
function runAt(url: string | null, { instances }: Context): RunRef | null {
  const link = findLink(url ?? "", instances)?.link;
  return link?.kind === "run" ? link.run : null;
}
