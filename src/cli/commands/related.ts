import type { Command } from "commander";
import type { LineRef } from "../../model/entry";
import { printEvidence } from "../lines";
import { type AnalysisOptions, examples, parseLocation, RUN_HELP, withAnalysisOptions } from "../options";
import { print, printJson } from "../terminal";
import { fileInRun, withRun } from "../withRun";

export function addRelated(program: Command): void {
  withAnalysisOptions(program.command("related"))
    .description("list the events that belong with a line, best first")
    .argument("<run>", RUN_HELP)
    .argument("<file:line>", "any line of an entry, with the file relative to the run's folder", parseLocation)
    .addHelpText(
      "after",
      examples("related ./run build-log.txt:412", "related ./run artifacts/node-b/kubelet.log:9120 --json"),
    )
    .action(async (path: string, { file, line }: LineRef, options: AnalysisOptions) => {
      const related = await withRun(path, options, async (run) =>
        run.ask("related", { file: await fileInRun(run, file), line }),
      );
      if (options.json) return printJson({ related });
      if (related.length === 0) print("Nothing in this run is related to that line.");
      related.forEach((evidence, position) => printEvidence(evidence, `${position + 1}. `));
    });
}
