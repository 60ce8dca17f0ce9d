import * as vscode from "vscode";
import { shorten } from "../../model/format";
import type { Services } from "../services";
import { confirm, showError } from "../shell/messages";

const LONGEST_LINK_SHOWN = 500;

/** Opens `vscode://prowlens.prowlens/fetch?link=<link>`. Any web page can send one, so the user confirms it first. */
export function registerLinkHandler(services: Services): vscode.Disposable {
  return vscode.window.registerUriHandler({ handleUri: (uri) => openLink(services, uri).catch(showError) });
}

async function openLink({ library }: Services, { path, query, fragment }: vscode.Uri): Promise<void> {
  // VS Code has decoded the query already, so an `&` in it belongs to the link.
  const given = path === "/fetch" ? /^link=(.+)/.exec(query)?.[1] : undefined;
  const link = given && library.findLink(fragment ? `${given}#${fragment}` : given);
  if (!link) throw new Error("That link names no Prow run. It should end in /fetch?link= and the run's address.");
  if (await confirm("Fetch this Prow run?", shorten(link, LONGEST_LINK_SHOWN), "Fetch")) {
    await vscode.commands.executeCommand("prowlens.fetchRun", link);
  }
}
