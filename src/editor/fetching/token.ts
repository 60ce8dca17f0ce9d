import * as vscode from "vscode";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";

const TOKEN_KEY = "prowlens.gcsToken";

export async function storedToken(secrets: vscode.SecretStorage): Promise<string | undefined> {
  return secrets.get(TOKEN_KEY);
}

export function registerSetToken(secrets: vscode.SecretStorage): vscode.Disposable {
  return registerCommand("prowlens.setToken", async () => {
    const typed = await vscode.window.showInputBox({
      title: "Set token for private buckets",
      prompt: "Paste the output of “gcloud auth print-access-token”, or leave it empty to remove the token",
      password: true,
      ignoreFocusOut: true,
    });
    if (typed === undefined) return;
    const token = typed.trim();
    await (token ? secrets.store(TOKEN_KEY, token) : secrets.delete(TOKEN_KEY));
    showInfo(token ? "The token is saved. Prowlens sends it only to the storage host." : "The token is removed.");
    await vscode.commands.executeCommand("prowlens.refreshAll");
  });
}
