import { type Command, Option } from "commander";
import type { OpenRun } from "../../engine/run";
import { budgetOption, examples, RUN_HELP, type TriageOptions, withAnalysisOptions } from "../options";
import { print, printJson } from "../terminal";
import { printTriage } from "../triageText";
import { targetOf, withRun } from "../withRun";

const UNFINISHED_FETCH = "The fetch of this run did not finish, so files may be absent. Fetch it again to resume.";

export function addTriage(program: Command): void {
  withAnalysisOptions(program.command("triage"))
    .description("name the likely cause of a failed run, or of each red job of a pull request")
    .argument("<run>", `${RUN_HELP}; or a link to a pull request`)
    .option("--baseline <run | last-pass>", "also show what is new and what changed against this run")
    .addOption(
      new Option(
        "--markdown",
        "draft Kubernetes's failing-test or flaking-test issue, or a pull request's comment",
      ).conflicts("json"),
    )
    .option("--failure <test | n>", "the failure to draft: a part of its test's name, or its number from 1")
    .option("--history", "read the job's history for the draft; the default for a fetched run and with last-pass")
    .option("--no-history", "draft without reading the job's history")
    .option("--twin <link>", "a second job to check for the same failure; for a pull request, that of the base branch")
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "triage ./run",
        "triage ./run --baseline ./green-run --json",
        "triage gs://kubernetes-ci-logs/logs/<job>/<id> --baseline last-pass --markdown",
        "triage 'https://prow.k8s.io/pr-history?org=kubernetes&repo=kubernetes&pr=<n>'",
      ),
    )
    .action(async (path: string, options: TriageOptions, command: Command) => {
      if (!options.markdown && options.failure !== undefined)
        command.error("error: --failure is for the draft. Add --markdown.");
      const target = await targetOf(path);
      if (target?.kind === "pull") return (await import("../pullText")).triagePull(target, options);
      if (!options.markdown && (options.history || options.twin !== undefined)) {
        command.error("error: --history and --twin are for the draft. Add --markdown, or use: prowlens history");
      }
      return withRun(path, { ...options, readsAll: options.baseline !== undefined }, (run) => report(run, options));
    });
}

async function report(run: OpenRun, options: TriageOptions): Promise<void> {
  const { library } = await import("../remote");
  const { compareWith, draft } = await import("../comparing");
  const whyNotCompared = options.baseline === undefined ? null : await compareWith(run, options.baseline, options);
  if (options.markdown) {
    for (const line of (await draft(run, options)).trimEnd().split("\n")) print(line);
    return;
  }

  // A store that cannot be read must not stop the triage of a folder.
  const triage = await run.ask("triage", { absentFiles: await library.leftOut(run.path).catch(() => []) });
  if ((await library.storedRun(run.path).catch(() => null))?.complete === false) triage.notes.push(UNFINISHED_FETCH);
  if (whyNotCompared) triage.notes.push(whyNotCompared);
  if (options.json) printJson(triage);
  else printTriage(triage);
}
