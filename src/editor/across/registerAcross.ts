import * as vscode from "vscode";
import { isProblem } from "../../model/levels";
import { addressOf, type JobRef, type PullRef, type RunRef } from "../../model/remote";
import type { TextQuery } from "../../model/search";
import { type JobArgument, jobAtHand, originOfRun } from "../compare/origin";
import { Pages } from "../compare/pages";
import { copy } from "../compare/shortcuts";
import { jobOfLink } from "../fetching/watchJob";
import { addToHover } from "../logs/hover";
import { type CommandArgument, lineOf, type Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { withProgressIfSlow } from "../shell/progress";
import { digestPage } from "./digestPage";
import { registerGitHub } from "./github";
import { PART_COMMANDS } from "./parts";
import { pullPage } from "./pullPage";
import { whileReadingRuns } from "./reading";
import { type RunSearch, RUNS_SEARCHED, searchPage } from "./searchPage";

/** A link, a page's pull request, or a row of the tree for one of its runs. */
type PullArgument = string | { pull?: PullRef; run?: RunRef; subject?: Subject };

const PAGE_COMMANDS = [
  ...PART_COMMANDS,
  "prowlens.triagePull",
  "prowlens.copyPullComment",
  "prowlens.searchRuns",
  "prowlens.queryRuns",
  "prowlens.showDigest",
  "prowlens.showCauses",
  "prowlens.findIssues",
];
const WHERE_ELSE = { title: "Where else does this happen?", command: "prowlens.whereElse" };

/** The pages that answer across runs: a pull request's red jobs, a search of a job, a digest, and GitHub's answers. */
export function registerAcross(services: Services): vscode.Disposable {
  const { library, runs } = services;
  const pages = new Pages("prowlens.across", services.extensionUri, PAGE_COMMANDS);

  const search = async (asked: RunSearch): Promise<void> => {
    const { job, query, limit } = asked;
    const found = await whileReadingRuns(`Searching ${job.job}`, (options) =>
      library.search(job, query, { ...options, limit }),
    );
    pages.show(`search ${addressOf(job)}`, `Search of ${job.job}`, searchPage(found, asked));
  };

  return vscode.Disposable.from(
    pages,
    registerGitHub(services, pages),
    registerCommand("prowlens.triagePull", async (argument?: PullArgument) => {
      const pull = await pullOf(services, argument);
      if (!pull) return;
      const title = `Pull request ${pull.pull}`;
      const triage = await whileReadingRuns(title, (options) => library.triagePull(pull, options));
      pages.show(
        `pull ${addressOf(pull)}`,
        title,
        pullPage(triage, (run) => library.jobOf(run)),
      );
    }),
    registerCommand("prowlens.copyPullComment", (comment: string) => copy("Comment", comment)),
    registerCommand("prowlens.queryRuns", search),
    registerCommand("prowlens.searchRuns", async (argument?: JobArgument & { query?: TextQuery }, words?: unknown) => {
      const job = (await jobAtHand(services, argument, "Search a job's last runs"))?.job;
      const query = job && (typeof words === "string" ? queryOf(words) : await askForQuery(job, argument?.query));
      if (query) await search({ job, query, limit: RUNS_SEARCHED });
    }),
    registerCommand("prowlens.whereElse", async (argument: CommandArgument) => {
      const { root, file, line } = await lineOf(services, argument);
      const pattern = await runs.ask(root, "patternAt", { file, line });
      if (pattern === null) throw new Error("That line has only names and numbers, which no other run would repeat.");
      const job = library.jobOf(await originOfRun(services, root));
      await search({ job, query: { pattern, regex: true }, limit: RUNS_SEARCHED });
    }),
    addToHover((at, { signature, level }) =>
      isProblem(level) || signature !== null ? { links: [{ ...WHERE_ELSE, arguments: [at] }] } : {},
    ),
    registerCommand("prowlens.showDigest", async (given?: unknown) => {
      const links = Array.isArray(given) ? given.map(String) : undefined;
      const jobs = await (links ? Promise.all(links.map((link) => jobOfLink(services, link))) : library.watchedJobs());
      if (jobs.length === 0)
        return showInfo("A digest covers the jobs that you watch.", {
          title: "Watch job",
          command: "prowlens.watchJob",
        });
      const digest = await whileReadingRuns("Digest", (options) => library.digest(jobs, options));
      pages.show("digest", "Digest", digestPage(digest, links));
    }),
  );
}

async function pullOf(services: Services, argument: PullArgument | undefined): Promise<PullRef | undefined> {
  const { library } = services;
  if (typeof argument === "object") {
    const { pull, run, subject } = argument;
    if (pull) return pull;
    const named = run ?? (subject && (await originOfRun(services, subject.root)));
    if (named) return library.pullOf(named);
  }
  const link = typeof argument === "string" ? argument : await askForPull(services);
  if (!link) return undefined;
  const target = await withProgressIfSlow("Looking up the link", (signal) => library.resolve(link, signal));
  if (target.kind === "job")
    throw new Error("That link is to a job. Paste a link to a pull request or to one of its runs.");
  return target.kind === "pull" ? target : library.pullOf(target.run);
}

async function askForPull({ library }: Services): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    title: "Triage pull request",
    prompt: "Paste a link to a pull request, on GitHub or in Prow, or to one of its runs",
    // A browser may refuse to share the clipboard.
    value: library.findLink(await vscode.env.clipboard.readText().then(undefined, () => "")) ?? undefined,
    ignoreFocusOut: true,
  });
  return typed?.trim();
}

async function askForQuery(job: JobRef, earlier: TextQuery | undefined): Promise<TextQuery | undefined> {
  const typed = await vscode.window.showInputBox({
    title: `Search the last runs of ${job.job}`,
    prompt: "Text to find in any of their files, or a /regular expression/",
    value: earlier?.regex ? `/${earlier.pattern}/` : earlier?.pattern,
    ignoreFocusOut: true,
  });
  return typed ? queryOf(typed) : undefined;
}

function queryOf(typed: string): TextQuery {
  const pattern = /^\/(.+)\/$/.exec(typed)?.[1];
  return pattern === undefined ? { pattern: typed } : { pattern, regex: true };
}
