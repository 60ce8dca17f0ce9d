import type { SignatureProblem } from "../../model/signature";
import type { AtLine, QuestionGroup } from "./group";

export const signatureQuestions = {
  /** What is wrong in the user's signature files, as last read. */
  signatureProblems: (_index, _args: object, context): SignatureProblem[] => context.signatureProblems,

  /** The YAML of a new signature that matches the entry at a line. */
  async draftSignature(index, { file, line }: AtLine): Promise<string> {
    const entry = index.entryAt(file, line);
    if (!entry) throw new Error(`${file} has no log entry at line ${line}.`);
    const { draftSignature } = await import("../../signatures/draft");
    return draftSignature(entry.message);
  },
} satisfies QuestionGroup;
