import * as vscode from "vscode";
import type { LibrarySettings } from "../../model/library";
import type { ProwInstance } from "../../model/remote";

const MIB = 1024 * 1024;

/** The settings under `prowlens.`. Their defaults and descriptions are in `package.json`. */
interface Settings {
  fetchBudgetMiB: number;
  instances: ProwInstance[];
  signatureFiles: string[];
  dimHarmlessLines: boolean;
  issueRepository: string;
}

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return vscode.workspace.getConfiguration("prowlens").get(name) as Settings[Name];
}

export function onDidChangeSetting(name: keyof Settings, listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration(`prowlens.${name}`)) listener();
  });
}

export function librarySettings(): LibrarySettings {
  const http = vscode.workspace.getConfiguration("http");
  return {
    budgetBytes: setting("fetchBudgetMiB") * MIB,
    instances: setting("instances"),
    proxy: http.get<string>("proxy") || undefined,
    noProxy: http.get<string[]>("noProxy"),
    proxyAuthorization: http.get<string | null>("proxyAuthorization") ?? undefined,
    platformFindsProxy: http.get<string>("proxySupport") !== "off",
  };
}
