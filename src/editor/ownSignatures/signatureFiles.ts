import { existsSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { expandHome, personalSignatures, WORKSPACE_SIGNATURES } from "../../engine/paths";
import { setting } from "../shell/settings";

/** The user's signature files that apply now, weakest first: their own, the setting's, each workspace folder's. */
export function signatureFiles(): string[] {
  const existing = (files: string[]): string[] => files.filter((file) => existsSync(file));
  return [...new Set([...existing([personalSignatures()]), ...configuredFiles(), ...existing(workspaceFiles())])];
}

/** Also those that do not exist yet. */
export function possibleSignatureFiles(): string[] {
  return [...new Set([personalSignatures(), ...configuredFiles(), ...workspaceFiles()])];
}

export function workspaceFiles(): string[] {
  return trustedFolders().map((folder) => path.join(folder, WORKSPACE_SIGNATURES));
}

function configuredFiles(): string[] {
  return setting("signatureFiles").flatMap((given) => {
    const file = expandHome(given);
    if (path.isAbsolute(file)) return [file];
    const candidates = trustedFolders().map((folder) => path.join(folder, file));
    // When no folder has it, the first is kept so that the mistake gets reported.
    return candidates.find((candidate) => existsSync(candidate)) ?? candidates.slice(0, 1);
  });
}

/** A signature can call a real cause harmless, so an untrusted workspace contributes none. */
function trustedFolders(): string[] {
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}
