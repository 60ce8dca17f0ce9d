import { type Command, InvalidArgumentError } from "commander";
import type { ShowQuery, TypedWindow } from "../../model/brief";
import { type ContextOptions, contextOf, fitted, withContextOptions, withWindowOptions } from "../brevity";
import { type AnalysisOptions, examples, parseCount, RUN_HELP, withAnalysisOptions } from "../options";
import { print, printJson, warn } from "../terminal";
import { fileInRun, withRun } from "../withRun";

type Span = Pick<ShowQuery, "file" | "line" | "toLine">;
type ShowOptions = AnalysisOptions & ContextOptions & TypedWindow & { limit?: number; brief?: boolean; full?: boolean };

export function addShow(program: Command): void {
  const command = withAnalysisOptions(program.command("show"))
    .description("print the lines around a place, also in a gzipped file or an archive")
    .argument("<run>", RUN_HELP)
    .argument("<file:line>", "a line, a span such as build-log.txt:400-420, or a file alone", parseSpan)
    .option("--limit <n>", "the most lines to print (default: 200 of a file or a time window)", parseCount)
    .option("--brief", "shorten long lines, as on a terminal")
    .option("--full", "print whole lines, as in a pipe");
  withWindowOptions(withContextOptions(command, " (default: 10)"))
    .addHelpText(
      "after",
      examples("show ./run build-log.txt:412 -C 30", "show ./run node-b/kubelet.log --since 12:03:40 --until 12:03:44"),
    )
    .action(async (path: string, span: Span, options: ShowOptions) => {
      const { since, until, limit } = options;
      const shown = await withRun(path, options, async (run) =>
        run.ask("show", { ...span, ...contextOf(options), since, until, limit, file: await fileInRun(run, span.file) }),
      );
      if (options.json) printJson(shown);
      else {
        const width = String(shown.lines.at(-1)?.line).length;
        print(["cyan", shown.file]);
        for (const { line, text } of shown.lines) {
          const number = String(line).padStart(width);
          if (line === shown.focus) print(["bold", `> ${number}  ${text}`]);
          else print(["dim", `  ${number}  `], fitted(text, options));
        }
      }
      shown.notes.forEach(warn);
    });
}

function parseSpan(text: string): Span {
  const [, file, from, to] = /^(.+):(\d{1,15})(?:-(\d{1,15}))?$/s.exec(text) ?? [];
  if (file === undefined) return { file: text };
  if (Number(from) < 1) throw new InvalidArgumentError("Lines count from 1.");
  return { file, line: Number(from), toLine: to === undefined ? undefined : Number(to) };
}
