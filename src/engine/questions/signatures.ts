import type { LineRef } from "../../model/entry";
import type { SignatureProblem } from "../../model/signature";
import type { QuestionGroup } from "./group";

export const signatureQuestions = {
  /** What is wrong in the user's signature files, as last read. */
  signatureProblems: (_index, _args: object, context): SignatureProblem[] => context.signatureProblems,

  /** The YAML of a new signature that matches the entry at a line, and the header that a new file needs before it. */
  async draftSignature(index, { file, line }: LineRef): Promise<{ header: string; draft: string }> {
    const entry = index.entryAt(file, line);
    if (!entry) throw new Error(`${file} has no log entry at line ${line}.`);
    const { draftSignature, EMPTY_SIGNATURE_FILE } = await import("../../signatures/draft");
    return { header: EMPTY_SIGNATURE_FILE, draft: draftSignature(entry.message) };
  },
} satisfies QuestionGroup;
