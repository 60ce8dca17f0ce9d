import * as vscode from "vscode";
import { inert } from "./safeText";

export type Report = (message: string, fractionDone?: number) => void;

/** Runs a task behind a notification that has a progress bar and a Cancel button. */
export async function withProgress<T>(
  title: string,
  task: (signal: AbortSignal, report: Report) => Promise<T>,
): Promise<T> {
  const options = { title: inert(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    let shown = 0;
    return task(signalOf(token), (message, fractionDone = 0) => {
      // The bar cannot move back, though a total may grow.
      const increment = Math.max(0, fractionDone * 100 - shown);
      shown += increment;
      progress.report({ message: inert(message), increment: increment || undefined });
    });
  });
}

const PATIENCE_MS = 700;

/** For a task that is usually instant: its notification appears only if it is not. */
export function withProgressIfSlow<T>(title: string, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const result = task(controller.signal);
  const timer = setTimeout(() => {
    void withProgress(title, (signal) => {
      signal.addEventListener("abort", () => controller.abort());
      return Promise.allSettled([result]);
    });
  }, PATIENCE_MS);
  return result.finally(() => clearTimeout(timer));
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
