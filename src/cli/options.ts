import { type Command, InvalidArgumentError, Option } from "commander";
import { WORKSPACE_SIGNATURES } from "../engine/paths";
import { parseMiB } from "../library/environment";
import type { LineRef } from "../model/entry";

export interface OutputOptions {
  json?: boolean;
}

export interface AnalysisOptions extends OutputOptions {
  signatures?: string[];
  /** In bytes. */
  budget?: number;
}

export interface TriageOptions extends AnalysisOptions {
  baseline?: string;
  markdown?: boolean;
  failure?: string;
  history?: boolean;
  twin?: string;
}

export const RUN_HELP = "a folder, a single file, an archive, or a Prow or gs:// link";
export const JSON_HELP = "print JSON";

/** Adds the options that every command on a run takes. */
export function withAnalysisOptions(command: Command): Command {
  return command
    .option("--signatures <file>", `your own signatures, on top of ${WORKSPACE_SIGNATURES} (repeatable)`, collect)
    .option("--json", JSON_HELP);
}

export function budgetOption(): Option {
  const help = "the most to download of a linked run; metadata, the build log and JUnit always come (default: 500)";
  return new Option("--budget <MiB>", help).argParser((text) => {
    const bytes = parseMiB(text);
    if (bytes === null) throw new InvalidArgumentError("It must be a number of MiB, such as 200.");
    return bytes;
  });
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  prowlens ${command}`).join("\n")}`;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

export function parseLocation(text: string): LineRef {
  const [, file, line] = /^(.+):([1-9]\d{0,14})$/s.exec(text) ?? [];
  if (file === undefined) throw new InvalidArgumentError("Write it like build-log.txt:412. Lines count from 1.");
  return { file, line: Number(line) };
}
