import type { Pause } from "../../analysis/pause";
import type { RunIndex } from "../../indexing/runIndex";
import type { RunProfile } from "../../model/comparison";
import type { SignatureProblem } from "../../model/signature";

/** Arguments and answers cross threads, so both are plain data, and small. */
export type QuestionGroup = Record<string, (index: RunIndex, args: never, context: QuestionContext) => unknown>;

export interface QuestionContext {
  pause: Pause;
  baseline: RunProfile | null;
  signatureProblems: SignatureProblem[];
}

export interface InFile {
  file: string;
}

/** 1-based and inclusive. */
export interface InLines extends InFile {
  fromLine: number;
  toLine: number;
}
