import { basename } from "node:path";
import { z } from "zod";
import type { OpenRun } from "../engine/run";
import { isLink, type Library } from "../library/library";
import type { Triage } from "../model/answers";
import { messageOf, shorten } from "../model/format";
import { allowedPath } from "./access";
import { asData, replyOf } from "./reply";
import type { CommonArguments, ToolContext } from "./tool";
import { TOOLS } from "./tools";

/** What the MCP server and the editor each provide. */
export interface ToolHost {
  library: Library;
  /** Where a relative path starts. These may be read. */
  folders(): readonly string[];
  /** The other runs and folders that the user opened or allowed. */
  opened(): Promise<readonly string[]>;
  open(path: string): OpenRun;
}

const ERROR_LENGTH = 1000;

/** A tool's reply. Whatever goes wrong is rejected as one short line. */
export async function callTool(host: ToolHost, name: string, input: unknown, signal: AbortSignal): Promise<string> {
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    const parsed = tool.schema.safeParse(input);
    if (!parsed.success) throw new Error(`Wrong arguments. ${z.prettifyError(parsed.error)}`);
    const { run: given, offset, maxBytes } = parsed.data as CommonArguments;

    const warnings: string[] = [];
    const run = await readyRun(host, given, warnings, signal);
    const context: ToolContext = {
      ask: (question, args) => run.ask(question, args, signal),
      async profileOf(other) {
        const passed = await readyRun(host, other, warnings, signal);
        return passed.ask("profile", { name: basename(passed.path) }, signal);
      },
    };
    const rows = await tool.answer(parsed.data, context);
    return replyOf([...warnings.map((warning) => `Warning: ${warning}`), ...rows], offset, maxBytes);
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(shorten(asData(messageOf(error)), ERROR_LENGTH), { cause: error });
  }
}

async function readyRun(host: ToolHost, given: string, warnings: string[], signal: AbortSignal): Promise<OpenRun> {
  const folders = host.folders();
  const path = isLink(given)
    ? await fetched(host, given, warnings, signal)
    : await allowedPath(given, folders, [...folders, ...(await host.opened())]);
  const run = host.open(path);
  await run.ready();
  return run;
}

async function fetched(host: ToolHost, link: string, warnings: string[], signal: AbortSignal): Promise<string> {
  const target = await host.library.resolve(link, signal);
  if (target.kind !== "run") throw new Error("That link leads to a job or a pull request. Give the link of one run.");
  const triage = async (folder: string): Promise<Triage> => {
    const run = host.open(folder);
    run.refresh();
    await run.ready();
    return run.ask("triage", { withoutFacts: true }, signal);
  };
  const result = await host.library.fetchOrReuse(target.run, { file: target.file, signal, triage });
  warnings.push(...result.warnings);
  host.open(result.folder).refresh();
  return result.folder;
}
