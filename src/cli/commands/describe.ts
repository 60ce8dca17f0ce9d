import type { Command } from "commander";
import { printFacts } from "../factsText";
import { type AnalysisOptions, examples, RUN_HELP, withAnalysisOptions } from "../options";
import { print, printJson } from "../terminal";
import { withRun } from "../withRun";

export function addDescribe(program: Command): void {
  withAnalysisOptions(program.command("describe"))
    .description("print an object's spec, state and events, and who changed it")
    .argument("<run>", RUN_HELP)
    .argument("<name>", "a pod, UID, sandbox, container, address, node, namespace or kind/namespace/name")
    .addHelpText("after", examples("describe ./run kube-system/coredns-0", "describe ./run configmap/web/settings"))
    .action(async (path: string, what: string, options: AnalysisOptions) => {
      const description = await withRun(path, options, (run) => run.ask("describe", { what }));
      if (options.json) return printJson(description);
      print(["bold", description.title]);
      for (const { heading, facts } of description.sections) {
        print();
        print(["bold", heading]);
        printFacts(facts, "  ");
      }
      if (description.notes.length > 0) print();
      for (const note of description.notes) print(["dim", note]);
    });
}
