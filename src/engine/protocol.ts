import type { RunProfile } from "../model/comparison";
import type { Question } from "./questions";
import type { RunOptions, RunStatus } from "./run";

export interface WorkerStart {
  path: string;
  options: RunOptions;
}

// birpc would replace only the ids: it can neither cancel a call, nor ask a new worker what a dead one left open.
export type Request =
  | { type: "ask"; id: number; question: Question; args: unknown }
  | { type: "cancel"; id: number }
  | { type: "compare"; baseline: RunProfile | null }
  | { type: "refresh"; signatureFiles: readonly string[] | undefined };

export type Reply =
  | { type: "answer"; id: number; answer: unknown }
  | { type: "error"; id: number; message: string }
  | { type: "change" }
  /** `refreshes` counts the requests seen so far, so that a "ready" that crossed a new request can be told apart. */
  | { type: "status"; status: RunStatus; refreshes: number };

export interface SignatureCheck {
  paths: readonly string[];
  distDir: string;
}
