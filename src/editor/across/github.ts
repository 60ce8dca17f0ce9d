import * as vscode from "vscode";
import { formatCount, shortCommit } from "../../model/format";
import type { GitHubItem, GitHubOptions, KnownIssue } from "../../model/github";
import { failureOf } from "../compare/failureOf";
import { commandAnchor, markup, type Markup, webAnchor } from "../compare/markup";
import type { Pages } from "../compare/pages";
import { issueRepository } from "../compare/shortcuts";
import type { CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { output } from "../shell/messages";
import { withProgress } from "../shell/progress";
import { inert } from "../shell/safeText";
import { warningsPart } from "./parts";

interface More {
  /** Asks the user to sign in. Otherwise only a sign-in that Prowlens was already given is used. */
  signsIn?: boolean;
}

/** The only commands that ask GitHub anything. Each answer's page says what was sent. */
export function registerGitHub(services: Services, pages: Pages): vscode.Disposable {
  const { library, runs } = services;
  return vscode.Disposable.from(
    registerCommand("prowlens.findIssues", async (argument: CommandArgument, more?: More) => {
      const chosen = await failureOf(services, argument);
      if (!chosen) return;
      const failure = await runs.ask(chosen.root, "shortcuts", { failure: chosen.failure });
      const { answer, footer } = await askGitHub(["prowlens.findIssues", chosen], more, (options) =>
        library.github.issues(issueRepository(), failure, options),
      );
      const page = markup`<h1>${formatCount(answer.issues.length, "issue")} in ${answer.repository}</h1>
        <p>${failure.test}</p>
        <nav>${webAnchor("Search Kubernetes Triage", failure.triageUrl)}</nav>
        ${warningsPart(answer.warnings)}
        <table class="hits">${answer.issues.map(issueRow)}</table>
        ${footer}`;
      pages.show("issues", "Known issues", page);
    }),
    registerCommand("prowlens.listPulls", async (given?: unknown, more?: More) => {
      const link = typeof given === "string" ? given : await askForRange();
      if (!link) return;
      const { answer, footer } = await askGitHub(["prowlens.listPulls", link], more, (options) =>
        library.github.pulls(link, options),
      );
      const { repository, from, to, commits, pulls, warnings } = answer;
      const page = markup`<h1>${formatCount(pulls.length, "pull request")} in ${formatCount(commits, "commit")}</h1>
        <p>${repository} ${shortCommit(from)}…${shortCommit(to)}</p>
        ${warningsPart(warnings)}
        <table class="hits">${pulls.map((pull) => markup`<tr><td>${numberAnchor(pull)}</td><td>${pull.title}</td></tr>`)}</table>
        ${footer}`;
      pages.show("pulls", "Merged pull requests", page);
    }),
  );
}

/** `again` is the command and the argument that ask the same again. */
async function askGitHub<Answer>(
  again: [string, unknown],
  more: More | undefined,
  ask: (options: GitHubOptions) => Promise<Answer>,
): Promise<{ answer: Answer; footer: Markup }> {
  const notices: string[] = [];
  const asked = { couldSignIn: false };
  const signIn = async (): Promise<string | undefined> => {
    const session = await (more?.signsIn
      ? vscode.authentication.getSession("github", [], { createIfNone: true })
      : // An editor may have no GitHub provider, and the question needs none.
        vscode.authentication.getSession("github", [], { silent: true }).then(undefined, () => undefined));
    asked.couldSignIn = session === undefined;
    return session?.accessToken;
  };
  const answer = await withProgress("Asking GitHub", (signal, report) =>
    ask({
      signal,
      signIn,
      onNotice(sentence) {
        notices.push(sentence);
        output().info(inert(sentence));
        report(sentence);
      },
    }),
  );
  const signInAnchor = commandAnchor("Sign in, for a higher rate limit", ...again, { signsIn: true });
  return { answer, footer: markup`<p class="rest quiet">${notices[0]} ${asked.couldSignIn && signInAnchor}</p>` };
}

async function askForRange(): Promise<string | undefined> {
  const prompt = "Paste a link like https://github.com/org/repo/compare/a1b2c3d...e4f5a6b";
  return vscode.window.showInputBox({ title: "Ask GitHub for a range's pull requests", prompt, ignoreFocusOut: true });
}

function issueRow(issue: KnownIssue): Markup {
  return markup`<tr><td>${numberAnchor(issue)}</td><td>${issue.state}</td>
    <td>${issue.title} <span class="quiet">has the ${issue.matches.join(" and the ")}</span></td></tr>`;
}

function numberAnchor({ number, url }: GitHubItem): Markup {
  return webAnchor(`#${number}`, url);
}
