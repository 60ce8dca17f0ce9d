import * as vscode from "vscode";
import { uniqBy } from "es-toolkit";
import type { Entity } from "../../model/entry";
import { type CommandArgument, type Subject, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickLive, type Row } from "../shell/pickers";
import { Excerpts } from "./excerpts";
import { positionIn } from "./ids";
import { traceExcerpt } from "./traceExcerpt";

/** A string is a name or id as a person typed it. */
export type Traced = Entity | string;

export function createTraces(services: Services): Excerpts<Traced> {
  return new Excerpts<Traced>(services, {
    scheme: "prowlens-trace",
    activity: "Tracing",
    write: async (root, what, signal) =>
      traceExcerpt(await services.runs.ask(root, "filteredTrace", { what, wholeSecondsLast: true }, signal)),
  });
}

export function registerTrace(services: Services, traces: Excerpts<Traced>): vscode.Disposable {
  return registerCommand("prowlens.trace", showNamed(services, traces, "Trace"));
}

/** A command on the name that it is given, or else the one under the cursor, or else one that the user picks. */
export function showNamed(
  services: Services,
  excerpts: Excerpts<Traced>,
  verb: string,
): (argument: CommandArgument) => Promise<void> {
  return async (argument) => {
    const subject: (Subject & { what?: Traced }) | undefined = await subjectOf(services, argument);
    if (!subject) return;
    const what = subject.what ?? (await underCursor(services, subject)) ?? (await pickTraced(services, subject, verb));
    if (what) await excerpts.show(subject.root, what);
  };
}

async function underCursor(services: Services, { root, file, line }: Subject): Promise<Entity | undefined> {
  const editor = vscode.window.activeTextEditor;
  const at = editor && (await positionIn(services, editor.document, editor.selection.active));
  if (at?.root !== root || at.position.file !== file || at.position.line !== line) return undefined;
  return (await services.runs.ask(root, "idAt", at.position))?.entity;
}

/** What the line or its failure names comes first. Whatever is typed can be traced too, known or not. */
async function pickTraced(
  { runs }: Services,
  { root, file, line, failure }: Subject,
  verb: string,
): Promise<Traced | undefined> {
  const likeliest = await runs.ask(root, "traceable", { file, line, failure });
  return pickLive<Traced>({
    title: verb,
    placeholder: "Type part of a pod, node or object, or of a UID, sandbox or container id",
    onDidChange: runs.changesOf(root),
    async search(typed, signal) {
      const query = typed.trim();
      const known = await runs.ask(root, "pick", { query, kinds: ["entity"] }, signal);
      const rows = uniqBy(query ? known : [...likeliest, ...known], ({ entity }) => entity?.value).map(
        ({ entity, label, description }): Row<Traced> => ({ value: entity ?? label, label, description }),
      );
      return query ? [...rows, { value: query, label: `${verb} "${query}" as typed` }] : rows;
    },
  });
}
