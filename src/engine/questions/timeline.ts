import { inBaselineOf } from "../../analysis/compare/standing";
import { signatureOfEntry } from "../../analysis/episodes";
import { momentAt } from "../../analysis/navigation/moment";
import { requireFile } from "../../analysis/navigation/requireFile";
import { timeline } from "../../analysis/timeline/timeline";
import { oneLine } from "../../analysis/wording";
import type { LineRef } from "../../model/entry";
import type { Explanation, Timeline, TimelineQuery } from "../../model/timeline";
import type { QuestionGroup } from "./group";

const LONGEST_EXPLAINED_TEXT = 420;

export const timelineQuestions = {
  timeline: async (index, query: TimelineQuery, { pause, baseline }): Promise<Timeline> =>
    timeline(index, query, pause, await inBaselineOf(index, baseline)),

  /** The time of a line, or of the nearest above it. Null in a file that has no times. */
  timeOfLine: (index, { file, line }: LineRef): number | null =>
    index.file(file)?.window ? momentAt(index, file, line) : null,

  /** The first of a log's rotated files that reaches a time, or else the last. */
  fileAtTime: (index, { files, time }: { files: string[]; time: number }): string | null =>
    files.find((file) => (index.file(file)?.window?.to ?? -Infinity) >= time) ?? files.at(-1) ?? null,

  explanation(index, { file, line }: LineRef): Explanation {
    const entry = index.entryAt(requireFile(index, file).path, line);
    const meaning = entry && signatureOfEntry(index, entry)?.meaning;
    return { file, line, text: oneLine(entry?.message ?? "", LONGEST_EXPLAINED_TEXT), meaning: meaning ?? null };
  },
} satisfies QuestionGroup;
