import type { LineRef } from "../../model/entry";
import type { SignatureProblem } from "../../model/signature";
import type { QuestionGroup } from "./group";

export const signatureQuestions = {
  /** What is wrong in the user's signature files, as last read. */
  signatureProblems: (_index, _args: object, context): SignatureProblem[] => context.signatureProblems,

  /**
   * The YAML of a new signature that matches the entry at a line, and the header that a new file needs before it. Its
   * id is new to the catalogue, and to the text that it is `joining`.
   */
  async draftSignature(
    index,
    { file, line, joining = "" }: LineRef & { joining?: string },
  ): Promise<{ header: string; draft: string }> {
    const entry = index.entryAt(file, line);
    if (!entry) throw new Error(`${file} has no log entry at line ${line}.`);
    const { draftSignature, EMPTY_SIGNATURE_FILE } = await import("../../signatures/draft");
    const written = new Set(joining.match(/[\w./-]+/g));
    const isTaken = (id: string): boolean => written.has(id) || index.catalogue.get(id) !== undefined;
    return { header: EMPTY_SIGNATURE_FILE, draft: draftSignature(entry.message, isTaken) };
  },
} satisfies QuestionGroup;
