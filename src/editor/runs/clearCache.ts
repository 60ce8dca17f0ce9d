import type * as vscode from "vscode";
import { clearCache } from "../../engine/cache";
import { formatBytes } from "../../model/format";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";

export function registerClearCache({ runs }: Services): vscode.Disposable {
  return registerCommand("prowlens.clearCache", async () => {
    // An open run reads unpacked text from the cache. It opens again when it is next needed.
    await Promise.all(runs.all().map(({ path }) => runs.suspend(path)));
    showInfo(`Cleared ${formatBytes(await clearCache())} of index cache. Your runs are untouched.`);
  });
}
