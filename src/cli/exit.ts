import { messageOf } from "../model/format";
import { hideProgress, warn } from "./terminal";

export const EXIT = { answered: 0, failed: 1, wrongUsage: 2, interrupted: 130 } as const;

/** How long a fetch gets to leave its unfinished downloads for the next one. */
const GRACE_MS = 2000;

const interruption = new AbortController();

/** Aborted by Ctrl-C. */
export const interrupted = interruption.signal;

/** Makes Ctrl-C and a closed pipe end the program without a stack trace. */
export function stopCleanly(): void {
  process.once("SIGINT", interrupt);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has all that it wants, which is no failure.
    if (error.code === "EPIPE" || error.code === "EOF") process.exit(EXIT.answered);
    warn(`Cannot write the output: ${messageOf(error)}`);
    process.exit(EXIT.failed);
  });
  // Warnings that nobody reads must not cost the answer.
  process.stderr.on("error", () => undefined);
}

/**
 * A listener hears of Ctrl-C only when the thread is free, which the analysis of a large log can put off for long. So
 * this lets Ctrl-C end the process outright, until the function that it returns is called.
 */
export function dieOnInterrupt(): () => void {
  if (!process.listeners("SIGINT").includes(interrupt)) return () => undefined;
  process.off("SIGINT", interrupt);
  return () => void process.once("SIGINT", interrupt);
}

function interrupt(): void {
  hideProgress();
  interruption.abort();
  process.once("exit", () => (process.exitCode = EXIT.interrupted));
  setTimeout(() => process.exit(), GRACE_MS).unref();
}
