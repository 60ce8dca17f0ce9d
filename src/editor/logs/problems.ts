import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { Cause, FailureSummary, Place } from "../../model/answers";
import { causeHeading } from "../../model/format";
import type { Services } from "../services";
import { logError } from "../shell/messages";
import { inert } from "../shell/safeText";

/** VS Code drops the diagnostics of a file past this many. */
const MOST_FAILURES = 1000;

/** Lists the failures of the runs that were opened in the Problems panel, each with the evidence for its likely cause. */
export function registerProblems(services: Services): vscode.Disposable {
  const { runs, known } = services;
  const shown = new Map<string, { collection: vscode.DiagnosticCollection; update: AbortController }>();

  const update = async (root: string): Promise<void> => {
    if (!runs.peek(root)) return;
    shown.get(root)?.update.abort();
    const collection = shown.get(root)?.collection ?? vscode.languages.createDiagnosticCollection("prowlens");
    const controller = new AbortController();
    shown.set(root, { collection, update: controller });
    const problems = await problemsOf(services, root, controller.signal);
    controller.signal.throwIfAborted();
    collection.clear();
    collection.set(problems);
  };
  const remove = (root: string): void => {
    shown.get(root)?.update.abort();
    shown.get(root)?.collection.dispose();
    shown.delete(root);
  };

  return vscode.Disposable.from(
    runs.onDidChange((root) => update(root).catch(logError)),
    runs.onDidDiscard(remove),
    known.onDidChange(() => [...shown.keys()].filter((root) => !existsSync(root)).forEach(remove)),
    new vscode.Disposable(() => [...shown.keys()].forEach(remove)),
  );
}

async function problemsOf(
  { runs, places }: Services,
  root: string,
  signal: AbortSignal,
): Promise<[vscode.Uri, vscode.Diagnostic[]][]> {
  const locate = ({ file, line }: Place): Promise<vscode.Location> => places.locationOf({ root, file, line }, signal);
  const { failures, causes } = await runs.ask(root, "findings", {}, signal);
  const origins = new Map<Cause, vscode.DiagnosticRelatedInformation[]>();
  const problems: [vscode.Uri, vscode.Diagnostic[]][] = [];

  for (const [index, failure] of failures.slice(0, MOST_FAILURES).entries()) {
    if (!failure.at) continue;
    const { uri, range } = await locate(failure.at);
    const diagnostic = toDiagnostic(failure, failure.at, range.start.line);
    const cause = causes.find(({ explains }) => explains.includes(index));
    if (cause?.evidence[0] && !origins.has(cause)) {
      const message = `${causeHeading(cause.confidence)}: ${inert(cause.title)}`;
      origins.set(cause, [new vscode.DiagnosticRelatedInformation(await locate(cause.evidence[0]), message)]);
    }
    diagnostic.relatedInformation = cause && origins.get(cause);
    problems.push([uri, [diagnostic]]);
  }
  return problems;
}

function toDiagnostic(
  { test, reason, flaky, incidental }: FailureSummary,
  { text }: Place,
  row: number,
): vscode.Diagnostic {
  const range = new vscode.Range(row, text.length - text.trimStart().length, row, text.length);
  const summary = `${inert(test)} ${flaky ? "is flaky" : "failed"}`;
  const severity = flaky || incidental ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Error;
  const diagnostic = new vscode.Diagnostic(range, reason ? `${summary}: ${inert(reason)}` : summary, severity);
  diagnostic.source = "Prowlens";
  return diagnostic;
}
