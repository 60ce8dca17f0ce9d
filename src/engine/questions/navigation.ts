import { adjacentError } from "../../analysis/navigation/adjacentError";
import { locate } from "../../analysis/navigation/locate";
import { fileOverview, overview } from "../../analysis/navigation/overview";
import { pick } from "../../analysis/navigation/pick";
import { sameMoment } from "../../analysis/navigation/sameMoment";
import { sourceLinks } from "../../analysis/navigation/sourceLinks";
import { textWindow } from "../../analysis/navigation/textWindow";
import { summariseFailure } from "../../analysis/summaries";
import type { Place } from "../../model/answers";
import type { LineRef } from "../../model/entry";
import type { Section } from "../../model/failure";
import type {
  FileOverview,
  Moment,
  Overview,
  PickItem,
  PickKind,
  SourceLink,
  TextWindow,
  WindowTarget,
} from "../../model/navigation";
import type { InFile, InLines, QuestionGroup } from "./group";

export const navigationQuestions = {
  overview: (index): Overview => overview(index),

  failures: (index): Pick<Overview, "complete" | "failures"> => ({
    complete: index.complete,
    failures: index.failures.map((failure) => summariseFailure(index, failure)),
  }),

  /** Null for a file that is skipped, not yet scanned, or no part of the run. */
  file(index, { file }: InFile): FileOverview | null {
    const indexed = index.file(file);
    return indexed ? fileOverview(indexed) : null;
  },

  outline: (index, { file }: InFile): readonly Section[] => index.sections(file),

  /** The best rows for what has been typed so far, of every kind unless `kinds` says otherwise. */
  pick: (index, args: { query: string; kinds?: PickKind[]; limit?: number }): Promise<PickItem[]> => pick(index, args),

  /** The nearest error or failure after or before a line, wrapping round at the file's ends. */
  adjacentError: (index, args: LineRef & { direction: "next" | "previous" }, { pause }): Promise<Place | null> =>
    adjacentError(index, args, pause),

  /** The line that a time or a text leads to. It rejects, saying why, when there is none. */
  locate: (index, { file, target }: InFile & { target: WindowTarget }, { pause }): Promise<number> =>
    locate(index, file, target, pause),

  /** The line of another file that was written at the same moment as this one. */
  sameMoment: (index, { inFile, ...from }: LineRef & { inFile: string }, { pause }): Promise<Moment> =>
    sameMoment(index, from, inFile, pause),

  window: (index, { file, around }: InFile & { around: WindowTarget }, { pause }): Promise<TextWindow> =>
    textWindow(index, file, around, pause),

  sourceLinks: (index, { file, fromLine, toLine }: InLines): SourceLink[] => sourceLinks(index, file, fromLine, toLine),
} satisfies QuestionGroup;
