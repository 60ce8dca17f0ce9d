import { type Command, InvalidArgumentError, Option } from "commander";
import { shorten } from "../model/format";
import type { OutputOptions } from "./options";
import { isTerminal } from "./terminal";

export interface BrevityOptions extends OutputOptions {
  brief?: boolean;
  full?: boolean;
}

export interface ContextOptions {
  context?: number;
  before?: number;
  after?: number;
}

const BRIEF_LINE_LENGTH = 300;

/** A person gets the short answer, and a script all of it, unless either asks for the other. */
export function isBrief({ brief, full, json }: BrevityOptions): boolean {
  return brief ?? (!full && !json && isTerminal(process.stdout));
}

export function fitted(text: string, options: BrevityOptions): string {
  return isBrief(options) ? shorten(text, BRIEF_LINE_LENGTH) : text;
}

export function withBrevityOptions(command: Command, brief: string, full: string): Command {
  return command
    .option("--brief", `${brief}; the default on a terminal`)
    .addOption(new Option("--full", `${full}; the default in a pipe and as JSON`).conflicts("brief"));
}

export function withWindowOptions(command: Command): Command {
  return command
    .option("--since <time>", "only from this time on, such as 12:03:44 or 2026-01-02T12:03:44Z")
    .option("--until <time>", "only up to this time");
}

export function withContextOptions(command: Command, remark = ""): Command {
  return command
    .option("-C, --context <n>", `lines to print before and after${remark}`, parseLines)
    .option("-B, --before <n>", "lines to print before", parseLines)
    .option("-A, --after <n>", "lines to print after", parseLines);
}

export function levelOption(): Option {
  return new Option("--level <level>", "only this level and worse").choices(["info", "warning", "error", "fatal"]);
}

export function contextOf({
  context,
  before = context,
  after = context,
}: ContextOptions): Omit<ContextOptions, "context"> {
  return { before, after };
}

function parseLines(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError("It must be a whole number, from 0 to 99999.");
  return Number(text);
}
