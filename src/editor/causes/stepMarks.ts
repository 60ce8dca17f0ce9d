import * as vscode from "vscode";
import { causeHeading } from "../../model/format";
import { isSamePlace } from "../../model/places";
import { LOGS, RUN_FILES } from "../runs/documents";
import type { Services } from "../services";
import type { Action } from "../shell/messages";
import { commandLink, inert, markdownProse } from "../shell/safeText";
import type { Chains } from "./chains";
import { states, stepsOf, waysFrom, wholeCause, type Step } from "./steps";

/** Makes each line of a cause's evidence say which step it is and why, and lead on: in a lens, a note and a hover. */
export function registerStepMarks({ documents }: Services, chains: Chains): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const stepsIn = async (document: vscode.TextDocument): Promise<{ root: string; row: number; step: Step }[]> => {
    const located = await documents.locate(document);
    if (!located) return [];
    const { root, lines } = located;
    return stepsOf(chains.soFar(root)).flatMap((step) => {
      const row = lines.rowOf(step.evidence);
      const isOwnCause = step.isFailure && step.chain.cause.evidence.length === 1;
      return row === undefined || row >= document.lineCount || isOwnCause ? [] : { root, row, step };
    });
  };

  return vscode.Disposable.from(
    changed,
    chains.onDidChange(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(RUN_FILES, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: async (document) =>
        (await stepsIn(document)).flatMap(({ root, row, step }) =>
          lensCommands(root, step, document).map((link) => new vscode.CodeLens(new vscode.Range(row, 0, row, 0), link)),
        ),
    }),
    // A narrow editor cuts a lens short, but wraps an inlay hint with its line.
    vscode.languages.registerInlayHintsProvider(LOGS, {
      onDidChangeInlayHints: changed.event,
      provideInlayHints: async (document, { start, end }) =>
        (await stepsIn(document))
          .filter(({ row }) => row >= start.line && row <= end.line)
          .map(({ row, step }) => noteBefore(row, step)),
    }),
    vscode.languages.registerHoverProvider(RUN_FILES, {
      async provideHover(document, { line: row }) {
        const at = await documents.lineAt(document, row);
        if (!at) return undefined;
        const all = chains.soFar(at.root);
        const step = stepsOf(all).find(({ evidence }) => isSamePlace(evidence, at));
        const chain = step?.chain ?? all.find((candidate) => states(candidate, at));
        if (!chain) return undefined;
        const [heading, title] = [causeHeading(chain.cause.confidence), markdownProse(chain.cause.title)];
        const text = step
          ? `**${step.label}:** ${markdownProse(step.evidence.why)}\n\n${heading}: ${title}`
          : `**${heading}:** ${title}`;
        const links = step ? waysFrom(at.root, step) : [wholeCause(at.root, chain)];
        return new vscode.Hover(withLinks(text, links), document.lineAt(row).range);
      },
    }),
  );
}

function lensCommands(root: string, step: Step, document: vscode.TextDocument): Action[] {
  if (step.isFailure) return [];
  // Only a log wraps, so in any other file the reason has no better place.
  const why = vscode.languages.match(LOGS, document) ? "" : `: ${inert(step.evidence.why)}`;
  return [{ ...wholeCause(root, step.chain), title: step.label + why }, ...waysFrom(root, step)];
}

/** After its line, a note that wraps would be drawn over the next line's lens. */
function noteBefore(row: number, { label, evidence, isFailure }: Step): vscode.InlayHint {
  // Any other step has its number in its lens.
  const text = `${isFailure ? `${label}: ` : ""}${inert(evidence.why)} ▶`;
  return Object.assign(new vscode.InlayHint(new vscode.Position(row, 0), text), { paddingRight: true });
}

function withLinks(text: string, links: Action[]): vscode.MarkdownString {
  const row = links.map((link) => commandLink(link.title, link.command, link.arguments)).join(" · ");
  const isTrusted = { enabledCommands: links.map(({ command }) => command) };
  return Object.assign(new vscode.MarkdownString(`${text}\n\n${row}`), { isTrusted });
}
