import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

interface Page {
  title: string;
  /** Markup, in which every text has been through `escapeHtml`. */
  body: string;
  /** The names of a style sheet and a script in `dist`. */
  styles: string;
  script?: string;
}

/** The HTML of a webview. It may load its own style sheet and script, and can reach nothing else. */
export function pageHtml(webview: vscode.Webview, extensionUri: vscode.Uri, page: Page): string {
  const nonce = randomUUID();
  const urlOf = (name: string): string =>
    escapeHtml(webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, "dist", name)).toString());
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src 'nonce-${nonce}'`,
    ...(page.script ? [`script-src 'nonce-${nonce}'`] : []),
  ];
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escapeHtml(page.title)}</title>
    <link rel="stylesheet" nonce="${nonce}" href="${urlOf(page.styles)}">
  </head>
  <body>
    ${page.body}
    ${page.script ? `<script nonce="${nonce}" src="${urlOf(page.script)}"></script>` : ""}
  </body>
</html>`;
}

/** For text and for quoted attributes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
