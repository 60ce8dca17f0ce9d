import { inBaselineOf } from "../../analysis/compare/standing";
import { explainFile, harmlessLines, hintAt } from "../../analysis/hints/hint";
import { requireFile } from "../../analysis/navigation/requireFile";
import { lensAt, lensLines } from "../../analysis/related/lenses";
import { related } from "../../analysis/related/related";
import { triage, type TriageOptions } from "../../analysis/triage";
import type { Evidence, Explained, Hint, Lens, Triage } from "../../model/answers";
import type { LineRef } from "../../model/entry";
import { nextPage, type Page } from "../paging";
import type { InFile, InLines, QuestionGroup } from "./group";

/** `absentFiles` are those that a fetch left out, so that `missing` can name them. */
type TriageArgs = Pick<TriageOptions, "absentFiles" | "withoutFacts">;

export const causeQuestions = {
  triage: (index, args: TriageArgs, { baseline }): Promise<Triage> => triage(index, { ...args, baseline }),
  /** The triage with its `files` left empty, since in a scale run they are most of its size. */
  findings: async (index, args: TriageArgs, { baseline }): Promise<Triage> => ({
    ...(await triage(index, { ...args, baseline })),
    files: [],
  }),
  lensLines: (index, { file, fromLine, toLine }: InLines): Promise<number[]> =>
    lensLines(index, file, fromLine, toLine),
  hintAt: (index, { file, line }: LineRef): Promise<Hint | null> => hintAt(index, file, line),
  harmlessLines: (index, { file, fromLine, toLine }: InLines): Promise<number[]> =>
    harmlessLines(index, file, fromLine, toLine),

  async lensAt(index, { file, line }: LineRef, { baseline }): Promise<Lens> {
    return lensAt(index, file, line, await inBaselineOf(index, baseline));
  },

  async related(index, { file, line }: LineRef): Promise<Evidence[]> {
    const { lines } = requireFile(index, file);
    if (line > lines) throw new Error(`${file} has no line ${line}: it ends at line ${lines}.`);
    return related(index, file, line);
  },

  /** Every entry of a file, a page at a time. Pass a page's `next` as `cursor` to go on. */
  explain: (index, { file, cursor }: InFile & { cursor?: number }): Page<Explained> =>
    nextPage(index, cursor, () => explainFile(index, requireFile(index, file).path)),
} satisfies QuestionGroup;
