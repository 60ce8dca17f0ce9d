import { filteredTrace, type TraceQuery } from "../../analysis/brief/filteredTrace";
import { show, withContext } from "../../analysis/brief/show";
import { windowTyped } from "../../analysis/brief/typedWindow";
import { searchText } from "../../analysis/search/searchText";
import { triage } from "../../analysis/triage";
import type { Triage } from "../../model/answers";
import type { RunProfile } from "../../model/comparison";
import type { FilteredTrace, ShowQuery, Shown, TypedWindow } from "../../model/brief";
import type { TimeWindow } from "../../model/entry";
import type { SearchResult, TextQuery } from "../../model/search";
import type { QuestionGroup } from "./group";

type ContextQuery = TextQuery & { limit?: number; before?: number; after?: number };

export const briefQuestions = {
  /** Against a baseline for this one answer, which leaves alone what the editor shows. */
  findingsAgainst: async (index, { baseline }: { baseline: RunProfile }): Promise<Triage> => ({
    ...(await triage(index, { baseline })),
    files: [],
  }),
  filteredTrace: (index, query: TraceQuery, { pause }): Promise<FilteredTrace> => filteredTrace(index, query, pause),
  show: (index, query: ShowQuery): Shown => show(index, query),
  windowTyped: (index, typed: TypedWindow): TimeWindow | null => windowTyped(index, typed),
  searchInContext: async (index, { before, after, ...query }: ContextQuery, { pause }): Promise<SearchResult> =>
    withContext(index, await searchText(index, query, pause), { before, after }),
} satisfies QuestionGroup;
