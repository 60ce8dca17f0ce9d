import { format, parseArgs } from "node:util";
import { openBrowser } from "./browser";
import { startCodeServer } from "./codeServer";

const SUITE_DEADLINE_MS = 15 * 60_000;

/** What a suite prints starts with this, since the workbench's own messages come through the same channel. */
export const SUITE_MARK = "| ";

/** Takes VS Code's own test arguments, runs the suite in code-server, and returns its exit code. */
export async function runSuiteInCodeServer(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, strict: false, allowPositionals: true });
  const server = await startCodeServer();
  const { browser, page } = await openBrowser();
  try {
    const payload = ["extensionDevelopmentPath", "extensionTestsPath"].map((flag) => [
      flag,
      `vscode-remote://${new URL(server.origin).host}${encodeURI(String(values[flag]))}`,
    ]);
    const query = new URLSearchParams({ folder: positionals[0] ?? "", payload: JSON.stringify(payload) });
    let finish: (code: number) => void;
    const finished = new Promise<number>((resolve, reject) => {
      finish = resolve;
      page.on("crash", () => reject(new Error("The editor's page crashed.")));
      setTimeout(() => reject(new Error("The editor's suite passed its deadline.")), SUITE_DEADLINE_MS).unref();
    });
    await page.exposeFunction("codeAutomationExit", (code: number) => finish(code));
    await page.exposeFunction("codeAutomationLog", (type: string, parts: unknown[]) => {
      const text = format(...parts);
      if (text.startsWith(SUITE_MARK)) console.log(text.slice(SUITE_MARK.length));
      else if (type === "error" && text !== "Canceled") console.error(text);
    });
    await page.goto(`${server.origin}/?${query}`);
    return await finished;
  } finally {
    await browser.close();
    await server.stop();
  }
}
