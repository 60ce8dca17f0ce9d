// Runs the editor's suites: `npm run test:editor -- [name...]` runs those whose path holds one of the names.
import { build } from "esbuild";
import Mocha from "mocha";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../tools/paths";
import { canUseCodeServer } from "../tools/programs";
import { runInEditor } from "../tools/runInEditor";
import { Workbench } from "../tools/workbench";
import type { main as runHostSuites } from "./hostRunner";

async function main(names: string[]): Promise<boolean> {
  const hostSuites = findSuites("host", names);
  const browserSuites = findSuites("browser", names);
  if (hostSuites.length + browserSuites.length === 0) throw new Error(`No suite is named ${names.join(" or ")}.`);
  const hostPassed = hostSuites.length === 0 || (await runInHost(hostSuites));
  if (!canUseCodeServer()) {
    console.log("The browser suites were not run. They need Linux, with code-server or micromamba on PATH.");
    return hostPassed && hostSuites.length > 0;
  }
  return (browserSuites.length === 0 || (await runInBrowser(browserSuites))) && hostPassed;
}

function findSuites(kind: "host" | "browser", names: string[]): string[] {
  return readdirSync(join(__dirname, kind))
    .filter((file) => file.endsWith(".test.ts"))
    .filter((file) => names.length === 0 || names.some((name) => `${kind}/${file}`.includes(name)))
    .sort()
    .map((file) => join(__dirname, kind, file));
}

/** These suites call the `vscode` API, all in one editor. */
async function runInHost(suites: string[]): Promise<boolean> {
  const outfile = join(PROJECT, "out", "hostSuites.js");
  const contents = suites.map((suite) => `import ${JSON.stringify(suite)};`).join("\n");
  const stdin = { contents, resolveDir: PROJECT };
  await build({ stdin, outfile, bundle: true, platform: "node", external: ["vscode"], logLevel: "error" });
  type Tally = Awaited<ReturnType<typeof runHostSuites>>;
  const { passes, failures } = await runInEditor<Tally>(join(__dirname, "hostRunner.ts"), outfile);
  return passes > 0 && failures === 0;
}

/** These suites click and type, each in an editor of its own. A failure leaves a screenshot in `out`. */
function runInBrowser(suites: string[]): Promise<boolean> {
  const mocha = new Mocha({ ui: "tdd", timeout: 180_000, slow: 30_000, failZero: true, forbidPending: true });
  for (const suite of suites) mocha.addFile(suite);
  return new Promise((resolve) => {
    const runner = mocha.run((failures) => resolve(failures === 0));
    runner.on("fail", () => Workbench.photograph(join(PROJECT, "out", `failure-${runner.failures}.png`)));
  });
}

main(process.argv.slice(2)).then(
  (passed) => process.exit(passed ? 0 : 1),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
