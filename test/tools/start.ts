// `npm start`: opens a real VS Code with this checkout loaded, on the sample run.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { startCodeServer } from "./codeServer";
import { PROJECT, sampleRun } from "./paths";
import { findOnPath } from "./programs";

function startDesktop(code: string): void {
  // Windows has a batch file for `code`, which only a shell can run.
  const shell = process.platform === "win32";
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  const args = ["--new-window", `--extensionDevelopmentPath=${PROJECT}`, sampleRun()];
  process.exitCode = spawnSync(quote(code), args.map(quote), { stdio: "inherit", shell }).status ?? 1;
}

async function startInBrowser(): Promise<void> {
  const password = randomBytes(12).toString("hex");
  const { origin } = await startCodeServer({ install: "checkout", password });
  console.log(`Prowlens is running in VS Code. Press Ctrl+C to stop it.

  Address:  ${origin}/?folder=${encodeURI(sampleRun())}
  Password: ${password}`);
}

const code = findOnPath("code");
if (code) startDesktop(code);
else {
  startInBrowser().catch((error: Error) => {
    console.error(error.message);
    process.exit(1);
  });
}
