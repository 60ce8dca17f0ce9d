import type { Command } from "commander";
import { examples, RUN_HELP, withAnalysisOptions, type AnalysisOptions } from "../options";
import { printJson } from "../terminal";
import { printTriage } from "../triageText";
import { withRun } from "../withRun";

export function addTriage(program: Command): void {
  withAnalysisOptions(program.command("triage"))
    .description("name the likely cause of a failed run, with evidence")
    .argument("<run>", RUN_HELP)
    .addHelpText("after", examples("triage ./run", "triage gs://kubernetes-ci-logs/logs/<job>/<id> --json"))
    .action(async (path: string, options: AnalysisOptions) => {
      const triage = await withRun(path, options, async (run) => {
        const { library } = await import("../remote");
        // A store that cannot be read must not stop the triage of a folder.
        return run.ask("triage", { absentFiles: await library.leftOut(run.path).catch(() => []) });
      });
      if (options.json) printJson(triage);
      else printTriage(triage);
    });
}
