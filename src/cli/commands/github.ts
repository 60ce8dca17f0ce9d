import type { Command } from "commander";
import { formatCount } from "../../model/format";
import type { FailureShortcuts } from "../../model/issue";
import type { OpenRun } from "../../engine/run";
import { interrupted } from "../exit";
import {
  type AnalysisOptions,
  examples,
  JSON_HELP,
  type OutputOptions,
  RUN_HELP,
  withAnalysisOptions,
} from "../options";
import { print, printJson, warn } from "../terminal";
import { withRun } from "../withRun";

const ASKING = { onNotice: warn, signal: interrupted };

export function addGitHub(program: Command): void {
  withAnalysisOptions(program.command("issues"))
    .description("ask GitHub for issues that match a failure's test or its reason")
    .argument("<run>", RUN_HELP)
    .option("--failure <test | n>", "which failure: a part of its test's name, or its number from 1")
    .option("--repo <owner/name>", "where to search (default: the repository under test)")
    .addHelpText("after", examples("issues ./run --repo kubernetes/kubernetes"))
    .action(showIssues);
  program
    .command("pulls")
    .description("ask GitHub for the pull requests in a range of commits")
    .argument("<range>", "a link to the range, as history prints it")
    .option("--json", JSON_HELP)
    .addHelpText("after", examples("pulls https://github.com/<org>/<repo>/compare/<commit>...<commit>"))
    .action(showPulls);
}

async function showIssues(path: string, options: AnalysisOptions & { failure?: string; repo?: string }): Promise<void> {
  const { library } = await import("../remote");
  const { shortcuts, repository } = await withRun(path, options, (run) => subjectOf(run, options.failure));
  const known = await library.github.issues(options.repo ?? repository, shortcuts, ASKING);
  known.warnings.forEach(warn);
  if (options.json) return printJson({ ...known, triageUrl: shortcuts.triageUrl });
  print(["bold", `${formatCount(known.issues.length, "issue")} in ${known.repository}`], `  ${shortcuts.test}`);
  for (const { number, title, state, matches, url } of known.issues) {
    print(`#${number}`.padEnd(9), [state === "open" ? "green" : "dim", state.padEnd(8)], title);
    print(" ".repeat(17), ["cyan", url], ["dim", `  has the ${matches.join(" and the ")}`]);
  }
  print("Kubernetes Triage: ", ["cyan", shortcuts.triageUrl]);
}

async function subjectOf(run: OpenRun, named?: string): Promise<{ shortcuts: FailureShortcuts; repository: string }> {
  const { failureNamed } = await import("../comparing");
  const { run: info, failures, causes } = await run.ask("findings", {});
  if (failures.length === 0) throw new Error("This run has no failure to search for.");
  const failure = named === undefined ? (causes[0]?.explains[0] ?? 0) : await failureNamed(run, named);
  const [main] = info.repos;
  const repository = main ? `${main.org}/${main.repo}` : "kubernetes/kubernetes";
  return { shortcuts: await run.ask("shortcuts", { failure }), repository };
}

async function showPulls(range: string, { json }: OutputOptions): Promise<void> {
  const { library } = await import("../remote");
  const found = await library.github.pulls(range, ASKING);
  found.warnings.forEach(warn);
  if (json) return printJson(found);
  print(["bold", `${formatCount(found.pulls.length, "pull request")} in ${formatCount(found.commits, "commit")}`]);
  for (const { number, title, url } of found.pulls) print(`#${number}`.padEnd(9), title, "  ", ["cyan", url]);
}
