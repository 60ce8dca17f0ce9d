import * as vscode from "vscode";
import { draftIssue } from "../../library/draftIssue";
import { issueFormUrl, issueMarkdown, parseIssue } from "../../model/issueText";
import type { RunRef, RunSource } from "../../model/remote";
import type { CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand, setContext } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { failureAtHand, failureOfTest } from "./failureOf";
import { fetchedRoot } from "./origin";
import { copy, issueRepository, openInBrowser } from "./shortcuts";
import { withSurroundings } from "./surroundings";

/** What a history page adds: its second job, and the test that it is about. */
interface More {
  twin?: RunSource;
  test?: string;
}

/** A draft is known by its headings, so one that was saved, or restored after a restart, still is one. */
const DRAFT = /^### Which (?:jobs|tests) are (?:fail|flak)ing\?/m;
const ROWS_EXAMINED = 30;

/** Drafts an issue into a new document. It leaves the editor only when the user copies it or opens the form. */
export function registerDraftIssue(services: Services): vscode.Disposable {
  const noteActive = (): void => setContext("prowlens.inDraft", isDraft(vscode.window.activeTextEditor?.document));
  noteActive();
  return vscode.Disposable.from(
    registerCommand("prowlens.draftIssue", (argument: CommandArgument, more?: More) => draft(services, argument, more)),
    registerCommand("prowlens.draftListedRun", async (run: RunRef, more: More) => {
      const root = await fetchedRoot(services, { run, test: more.test });
      if (root !== undefined) await draft(services, { root }, more);
    }),
    registerCommand("prowlens.copyDraft", async (uri?: vscode.Uri) => copy("Draft", await textOfDraft(uri))),
    registerCommand("prowlens.openIssueForm", async (uri?: vscode.Uri) => openForm(await textOfDraft(uri))),
    vscode.languages.registerCodeLensProvider({ language: "markdown" }, { provideCodeLenses: lensesOf }),
    vscode.window.onDidChangeActiveTextEditor(noteActive),
  );
}

async function draft(services: Services, argument: CommandArgument, { twin, test }: More = {}): Promise<void> {
  const atHand = await failureAtHand(services, argument);
  if (!atHand) return;
  const { root } = atHand;
  const failure = test === undefined ? atHand.failure : await failureOfTest(services, root, test);
  if (failure === -1) throw new Error(`This run has no failure of ${test}.`);
  const { info } = await services.runs.ask(root, "overview", {});
  const history = (twin ?? test) !== undefined || (await services.library.knownOrigin(root, info)) !== null;
  const issue = await withSurroundings(services, root, "Drafting the issue", (run, around) =>
    draftIssue(run, { failure, history, twin }, around),
  );
  const document = await vscode.workspace.openTextDocument({ language: "markdown", content: issueMarkdown(issue) });
  await vscode.window.showTextDocument(document);
}

async function openForm(text: string): Promise<void> {
  const { url, leftOut } = issueFormUrl(issueRepository(), parseIssue(text));
  if (leftOut.length > 0) {
    await vscode.env.clipboard.writeText(text);
    const fields = leftOut.map((heading) => `“${heading}”`).join(" and ");
    showInfo(`The draft is too long for a link, so it is on the clipboard. Paste ${fields} into the form from it.`);
  }
  await openInBrowser(url);
}

function lensesOf(document: vscode.TextDocument): vscode.CodeLens[] {
  if (!isDraft(document)) return [];
  return [
    { title: "$(link-external) Open the prefilled form", command: "prowlens.openIssueForm" },
    { title: "$(copy) Copy", command: "prowlens.copyDraft" },
    { title: "$(open-preview) Preview", command: "markdown.showPreviewToSide" },
    { title: "Nothing is posted for you", command: "" },
  ].map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { ...command, arguments: [document.uri] }));
}

async function textOfDraft(uri: vscode.Uri | undefined): Promise<string> {
  const document = uri ? await vscode.workspace.openTextDocument(uri) : vscode.window.activeTextEditor?.document;
  if (!document || !isDraft(document)) throw new Error("Open a drafted issue first, with “Prowlens: Draft issue”.");
  return document.getText();
}

function isDraft(document: vscode.TextDocument | undefined): boolean {
  return document?.languageId === "markdown" && DRAFT.test(document.getText(new vscode.Range(0, 0, ROWS_EXAMINED, 0)));
}
