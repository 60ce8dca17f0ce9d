import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { WORKSPACE_SIGNATURES } from "../../engine/paths";
import { setting } from "../shell/settings";

/** The user's signature files that apply now, weakest first: those of the setting, then each workspace folder's. */
export function signatureFiles(): string[] {
  return [...new Set([...configuredFiles(), ...workspaceFiles().filter((file) => existsSync(file))])];
}

/** Also those that do not exist yet. */
export function possibleSignatureFiles(): string[] {
  return [...new Set([...configuredFiles(), ...workspaceFiles()])];
}

export function workspaceFiles(): string[] {
  return trustedFolders().map((folder) => path.join(folder, WORKSPACE_SIGNATURES));
}

function configuredFiles(): string[] {
  return setting("signatureFiles").flatMap((given) => {
    const file = given.replace(/^~(?=[\\/])/, () => homedir());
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
