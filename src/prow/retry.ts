import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { FetchError } from "../model/fetchError";

/** How patient requests are. */
export interface Timing {
  /** The first pause before a retry. Each further one is twice as long. */
  retryMs: number;
  /** How long a reply may send nothing. */
  stallMs: number;
}

export const DEFAULT_TIMING: Timing = { retryMs: 100, stallMs: 20_000 };

/** Google's client makes 3 in about 10 s. A run has thousands of files, so ours are more, and closer together. */
const RETRIES = 8;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_ASKED_PAUSE_MS = 64_000;

interface Advice {
  /** Fewer retries than usual are worth making. */
  retries?: number;
  /** The server's `Retry-After`. */
  pauseMs?: number;
}

/** A failure that another try may not meet. */
export class TransientError extends FetchError {
  /** The try got further than any before it, so it does not count against the limit. */
  madeProgress = false;

  constructor(
    kind: "network" | "server",
    message: string,
    readonly advice: Advice = {},
  ) {
    super(kind, message);
  }
}

export function withRetries<T>(attempt: () => Promise<T>, timing: Timing, signal?: AbortSignal): Promise<T> {
  return pRetry(attempt, {
    retries: RETRIES,
    minTimeout: timing.retryMs,
    maxTimeout: LONGEST_PAUSE_MS,
    randomize: true,
    signal,
    shouldConsumeRetry: ({ error }) => !(error instanceof TransientError && error.madeProgress),
    shouldRetry: async ({ error, retriesConsumed }) => {
      if (!(error instanceof TransientError)) return false;
      const { retries = RETRIES, pauseMs = 0 } = error.advice;
      if (retriesConsumed >= retries) return false;
      if (pauseMs > 0) await sleep(Math.min(pauseMs, LONGEST_ASKED_PAUSE_MS), undefined, { signal });
      return true;
    },
  });
}
