import { harmlessLines, hintAt } from "../../analysis/hints/hint";
import { lensAt, lensLines } from "../../analysis/related/lenses";
import { related } from "../../analysis/related/related";
import { triage } from "../../analysis/triage";
import type { Evidence, Hint, Lens, Triage } from "../../model/answers";
import type { AtLine, InLines, QuestionGroup } from "./group";

export const causeQuestions = {
  triage: (index): Triage => triage(index),
  related: (index, { file, line }: AtLine): Evidence[] => related(index, file, line),
  lensLines: (index, { file, fromLine, toLine }: InLines): number[] => lensLines(index, file, fromLine, toLine),
  lensAt: (index, { file, line }: AtLine): Lens => lensAt(index, file, line),
  hintAt: (index, { file, line }: AtLine): Hint | null => hintAt(index, file, line),
  harmlessLines: (index, { file, fromLine, toLine }: InLines): number[] => harmlessLines(index, file, fromLine, toLine),
} satisfies QuestionGroup;
