import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The page may run one script and load one style sheet, both from `dist`, and can reach nothing else. */
export function pageHtml(webview: vscode.Webview, dist: vscode.Uri, root: string, failure?: number): string {
  const nonce = randomUUID();
  const urlOf = (name: string): string => escaped(webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString());
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Timeline</title>
    <link rel="stylesheet" nonce="${nonce}" href="${urlOf("timeline.css")}">
  </head>
  <body data-root="${escaped(root)}" data-failure="${escaped(String(failure ?? ""))}">
    <script nonce="${nonce}" src="${urlOf("timeline.js")}"></script>
  </body>
</html>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
