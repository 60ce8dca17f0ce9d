import { messageOf } from "../model/format";
import { hideProgress, warn } from "./terminal";

export const EXIT = { answered: 0, failed: 1, wrongUsage: 2, interrupted: 130 } as const;

/** How long a fetch gets to release its lock and remove its half-written files. */
const GRACE_MS = 2000;

const interruption = new AbortController();

/** Aborted by Ctrl-C. */
export const interrupted = interruption.signal;

/** Makes Ctrl-C and a closed pipe end the program without a stack trace. */
export function stopCleanly(): void {
  process.once("SIGINT", () => {
    hideProgress();
    interruption.abort();
    process.once("exit", () => (process.exitCode = EXIT.interrupted));
    setTimeout(() => process.exit(), GRACE_MS).unref();
  });
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has all that it wants, which is no failure.
    if (error.code === "EPIPE" || error.code === "EOF") process.exit(EXIT.answered);
    warn(`Cannot write the output: ${messageOf(error)}`);
    process.exit(EXIT.failed);
  });
  // Warnings that nobody reads must not cost the answer.
  process.stderr.on("error", () => undefined);
}
