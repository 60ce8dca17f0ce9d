import * as vscode from "vscode";
import type { Services } from "../services";
import { pickOne, type Row } from "../shell/pickers";
import { rootOfActivePage } from "./activePage";
import { describeRun, type RunLabel } from "./runLabels";
import type { LineInRun } from "./runPaths";

/** What a command acts on: a run, and perhaps one of its files, lines or failures. */
export interface Subject {
  root: string;
  file?: string;
  line?: number;
  /** An index into the run's failures. */
  failure?: number;
}

/** A command gets plain data from a link, a node from the tree, a URI from a menu, and nothing from the palette. */
export type CommandArgument = Subject | { subject?: Subject } | vscode.Uri | undefined;

/** Falls back on the active page or editor, and then on asking. Gives undefined when the user does not choose. */
export async function subjectOf(services: Services, argument: CommandArgument): Promise<Subject | undefined> {
  return (await namedSubject(services, argument)) ?? (await activeSubject(services)) ?? pickRun(services);
}

/** For a command that needs a line. */
export async function lineOf(services: Services, argument: CommandArgument): Promise<LineInRun> {
  const subject = (await namedSubject(services, argument)) ?? (await services.documents.activeLine());
  const { root, file, line } = subject ?? {};
  if (root === undefined || file === undefined || line === undefined) {
    throw new Error("Put the cursor on a line of a run's log first.");
  }
  return { root, file, line };
}

async function pickRun({ known }: Services, title = "Choose a run"): Promise<Subject | undefined> {
  const runs = await Promise.all((await known.all()).map(describeRun));
  if (runs.length === 0) throw new Error("There is no run yet. Fetch a Prow run, or open a run folder.");
  const rows = runs.map((run) => rowOfRun(run, { root: run.root }));
  return rows.length === 1 ? rows[0]?.value : pickOne(title, rows);
}

export function rowOfRun<Value>({ job, headline, details, icon }: RunLabel, value: Value): Row<Value> {
  return { value, label: job ? `${job}: ${headline}` : headline, description: details, icon };
}

async function namedSubject({ documents }: Services, argument: CommandArgument): Promise<Subject | undefined> {
  if (!(argument instanceof vscode.Uri)) return argument && ("root" in argument ? argument : argument.subject);
  const isActive = vscode.window.activeTextEditor?.document.uri.toString() === argument.toString();
  return (isActive ? await documents.activeLine() : undefined) ?? documents.fileOf(argument);
}

/** The run of the page in front, or the line of the active editor. */
export async function activeSubject({ documents }: Services): Promise<Subject | undefined> {
  const root = rootOfActivePage();
  if (root !== undefined) return { root };
  const document = vscode.window.activeTextEditor?.document;
  const located = document && (await documents.locate(document));
  return located && ((await documents.activeLine()) ?? { root: located.root });
}
