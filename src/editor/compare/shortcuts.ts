import * as vscode from "vscode";
import { isRepository } from "../../model/commits";
import type { FailureShortcuts } from "../../model/issue";
import { issueSearchUrl } from "../../model/issueText";
import { type CommandArgument, lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { setting } from "../shell/settings";
import { failureOf } from "./failureOf";

const CONFIRMATION_MS = 3000;

/** The small things that take a line or a failed test elsewhere. */
export function registerShortcuts(services: Services): vscode.Disposable {
  const { library, runs } = services;
  const onFailure = (
    id: `prowlens.${string}`,
    act: (shortcuts: FailureShortcuts) => Promise<void>,
  ): vscode.Disposable =>
    registerCommand(id, async (argument: CommandArgument) => {
      const chosen = await failureOf(services, argument);
      if (chosen) await act(await runs.ask(chosen.root, "shortcuts", { failure: chosen.failure }));
    });

  return vscode.Disposable.from(
    registerCommand("prowlens.copyLineLink", async (argument: CommandArgument) => {
      const { root, file, line } = await lineOf(services, argument);
      const url = (await library.artifactLinks(root, (await runs.ask(root, "overview", {})).info))(file, line);
      // Only a build log has an address for each line.
      await (url
        ? copy("Link", url.includes("#") ? url : `${url} (line ${line})`)
        : copy("The file has no known web address, so its path was", `${file}:${line}`));
    }),
    onFailure("prowlens.copyTestName", ({ test }) => copy("Test name", test)),
    onFailure("prowlens.copyRerunCommand", ({ test, rerunCommand }) => {
      if (rerunCommand === null) throw new Error(`${test} is not a Ginkgo or Go test. Rerun the job instead.`);
      return copy("Command", rerunCommand);
    }),
    onFailure("prowlens.searchIssues", ({ searchPhrase }) =>
      openInBrowser(issueSearchUrl(issueRepository(), searchPhrase)),
    ),
    onFailure("prowlens.searchTriage", ({ triageUrl }) => openInBrowser(triageUrl)),
  );
}

export async function copy(what: string, text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(`$(check) ${what} copied`, CONFIRMATION_MS);
}

/** It passes a string, because a `Uri` decodes the query, after which `&`, `+` and `#` in a value would break it. */
export async function openInBrowser(url: string): Promise<void> {
  await vscode.commands.executeCommand("vscode.open", url);
}

export function issueRepository(): string {
  const repository = setting("issueRepository");
  if (isRepository(repository)) return repository;
  throw new Error("The setting prowlens.issueRepository must be a GitHub repository, written as owner/name.");
}
