import { changesBetween } from "../../analysis/compare/changes";
import { firstMatch, patternLike } from "../../analysis/compare/elsewhere";
import { ownSetup } from "../../analysis/compare/profile";
import { placeAt } from "../../analysis/place";
import { parseLine } from "../../log/line";
import type { RunMatches } from "../../model/across";
import { distinct } from "../../model/collections";
import type { Change, RunProfile } from "../../model/comparison";
import type { LineRef } from "../../model/entry";
import type { TextQuery } from "../../model/search";
import type { QuestionGroup } from "./group";

export const acrossQuestions = {
  firstMatch: (index, query: TextQuery, { pause }): Promise<RunMatches> => firstMatch(index, query, pause),

  changesSince: async (index, { baseline }: { baseline: RunProfile }): Promise<Change[]> =>
    changesBetween(baseline, await ownSetup(index)),

  /** Null for a line that is all names and numbers. */
  patternAt(index, { file, line }: LineRef): string | null {
    const { message } = parseLine(placeAt(index, { file, line, time: null }).text);
    return patternLike(message, distinct(index.files.map(({ node }) => node)));
  },
} satisfies QuestionGroup;
