import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SUITE_MARK } from "./codeServerSuite";
import { privateFolders, PROJECT, scratchFolder } from "./paths";
import { canUseCodeServer } from "./programs";

/**
 * The desktop build to download. From 1.110 on, the program on macOS has a name that only `@vscode/test-electron` 3.1
 * knows, and that needs Node 22.
 */
const DESKTOP_VERSION = "1.109.0";

/**
 * Calls `main`, which the TypeScript file `entry` exports, in the extension host of a real VS Code, and returns what
 * it returns. `input` and the result travel as JSON.
 */
export async function runInEditor<Result>(
  entry: string,
  input: unknown,
  env: Record<string, string> = {},
  extension = PROJECT,
): Promise<Result> {
  const scratch = scratchFolder("suite");
  const workspace = join(scratch, "workspace");
  const resultFile = join(scratch, "result.json");
  mkdirSync(workspace);
  // Only code inside the extension's folder shares its `vscode` object.
  mkdirSync(join(extension, "out"), { recursive: true });
  const out = mkdtempSync(join(extension, "out", "suite-"));
  try {
    await bundle(entry, input, resultFile, join(out, "main.js"));
    await runTests({
      version: DESKTOP_VERSION,
      vscodeExecutablePath: canUseCodeServer() ? join(__dirname, "launcher.mjs") : undefined,
      extensionDevelopmentPath: extension,
      extensionTestsPath: join(out, "main.js"),
      extensionTestsEnv: { PROWLENS_PROJECT: PROJECT, ...privateFolders(), ...env },
      launchArgs: [workspace, `--user-data-dir=${join(scratch, "user")}`, "--disable-extensions"],
    });
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
  // An extension host that is killed midway exits as a success.
  if (!existsSync(resultFile)) throw new Error("The editor ended before its suite did.");
  return JSON.parse(readFileSync(resultFile, "utf8")) as Result;
}

async function bundle(entry: string, input: unknown, resultFile: string, outfile: string): Promise<void> {
  const contents = `
    import { writeFileSync } from "node:fs";
    import { format } from "node:util";
    export async function run() {
      const { log } = console;
      globalThis.console = { ...console, log: (...parts) => log(${JSON.stringify(SUITE_MARK)} + format(...parts)) };
      const { main } = await import(${JSON.stringify(entry)});
      writeFileSync(${JSON.stringify(resultFile)}, JSON.stringify(await main(${JSON.stringify(input)})));
    }`;
  await build({
    stdin: { contents, resolveDir: PROJECT },
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
    logLevel: "error",
  });
}
