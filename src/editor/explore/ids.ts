import * as vscode from "vscode";
import type { Args } from "../../engine/questions";
import type { Reference } from "../../model/trace";
import { RUN_FILES } from "../runs/documents";
import type { Services } from "../services";
import { signalOf } from "../shell/progress";
import { commandLink, markdownText } from "../shell/safeText";

/** The editor's own gestures on a name or id: hover, Go to Definition and Find All References. */
export function registerIds(
  services: Services,
  isOnLink: (document: vscode.TextDocument, position: vscode.Position) => boolean,
): vscode.Disposable {
  const { runs } = services;
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(RUN_FILES, {
      async provideHover(document, position, token) {
        const at = await positionIn(services, document, position);
        const id = at && (await runs.askQuietly(at.root, "idAt", at.position, token));
        if (!at || !id) return undefined;
        const { entity, owner, fromColumn, toColumn } = id;
        const args = [{ root: at.root, what: entity }];
        const link = `${commandLink("Trace", "prowlens.trace", args)} · ${commandLink("Describe", "prowlens.describe", args)}`;
        const text = new vscode.MarkdownString(`${markdownText(owner ?? `${entity.kind} ${entity.value}`)} · ${link}`);
        text.isTrusted = { enabledCommands: ["prowlens.trace", "prowlens.describe"] };
        return new vscode.Hover(text, new vscode.Range(position.line, fromColumn, position.line, toColumn));
      },
    }),
    vscode.languages.registerDefinitionProvider(RUN_FILES, {
      async provideDefinition(document, position, token) {
        // Ctrl+click would both follow a row's link and go to the definition of the node that the link names.
        if (isOnLink(document, position)) return undefined;
        const at = await positionIn(services, document, position);
        const id = at && (await runs.askQuietly(at.root, "idAt", at.position, token));
        const found = id && (await runs.askQuietly(at.root, "definition", at.position, token));
        if (!at || !id || !found) return undefined;
        const { uri, range } = await locationOf(services, at.root, found, signalOf(token));
        const originSelectionRange = new vscode.Range(position.line, id.fromColumn, position.line, id.toColumn);
        return [{ originSelectionRange, targetUri: uri, targetRange: range }];
      },
    }),
    vscode.languages.registerReferenceProvider(RUN_FILES, {
      async provideReferences(document, position, _context, token) {
        const at = await positionIn(services, document, position);
        if (!at) return undefined;
        const signal = signalOf(token);
        const locations: vscode.Location[] = [];
        // One at a time, so that neighbours in a large file share the window that the first of them opens.
        for (const found of (await runs.askQuietly(at.root, "references", at.position, token)) ?? []) {
          locations.push(await locationOf(services, at.root, found, signal));
        }
        return locations;
      },
    }),
  );
}

/** A position of a document, as the engine's questions about ids take it. */
export async function positionIn(
  { documents }: Services,
  document: vscode.TextDocument,
  { line: row, character: column }: vscode.Position,
): Promise<{ root: string; position: Args<"idAt"> } | undefined> {
  const at = await documents.lineAt(document, row);
  return at && { root: at.root, position: { file: at.file, line: at.line, text: document.lineAt(row).text, column } };
}

async function locationOf(
  { places }: Services,
  root: string,
  { file, line, fromColumn, toColumn }: Reference,
  signal: AbortSignal,
): Promise<vscode.Location> {
  const { uri, range } = await places.locationOf({ root, file, line }, signal);
  return new vscode.Location(uri, new vscode.Range(range.start.line, fromColumn, range.start.line, toColumn));
}
