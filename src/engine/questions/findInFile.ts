import { requireFile } from "../../analysis/navigation/requireFile";
import { compileMatcher, matchingLines } from "../../analysis/search/matchingLines";
import type { LineRef } from "../../model/entry";
import { shorten } from "../../model/format";
import type { QuestionGroup } from "./group";

const LEAD_IN = 30;
const EXCERPT_LENGTH = 200;

interface Found {
  /** Every matching line of the file is counted. */
  count: number;
  /** The first few after the line, going on from the top of the file at its end. */
  next: { line: number; text: string }[];
  /** The nearest match before the line, or else the file's last. */
  previous: number | null;
}

export const findQuestions = {
  async findInFile(index, args: LineRef & { text: string; limit: number }, { pause }): Promise<Found> {
    const { textPath } = requireFile(index, args.file);
    const matcher = compileMatcher({ pattern: args.text });
    const [after, before]: [Found["next"], Found["next"]] = [[], []];
    let [count, previous, last]: [number, number | null, number | null] = [0, null, null];
    for await (const { line, text, column } of matchingLines(textPath, matcher, pause)) {
      count++;
      last = line;
      if (line < args.line) previous = line;
      const side = line > args.line ? after : before;
      if (side.length === args.limit) continue;
      const excerpt = column > LEAD_IN ? `…${text.slice(column - LEAD_IN)}` : text;
      side.push({ line, text: shorten(excerpt, EXCERPT_LENGTH) });
    }
    return { count, next: [...after, ...before].slice(0, args.limit), previous: previous ?? last };
  },
} satisfies QuestionGroup;
