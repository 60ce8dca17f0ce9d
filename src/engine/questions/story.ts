import { mergedLog } from "../../analysis/merged/mergedLog";
import { traceable } from "../../analysis/navigation/traceable";
import { searchText } from "../../analysis/search/searchText";
import { idAt, type Position } from "../../analysis/trace/idAt";
import { definition, references } from "../../analysis/trace/references";
import { trace } from "../../analysis/trace/trace";
import type { LineRef } from "../../model/entry";
import type { MergedLog, MergedQuery } from "../../model/merged";
import type { Traceable } from "../../model/navigation";
import type { SearchResult, TextQuery } from "../../model/search";
import type { IdAt, Reference, Trace, TraceRequest } from "../../model/trace";
import type { QuestionGroup } from "./group";

export const storyQuestions = {
  /** It rejects an unknown name, and offers the nearest. */
  trace: (index, args: TraceRequest, { pause }): Promise<Trace> => trace(index, args, pause),
  merged: (index, query: MergedQuery, { pause }): Promise<MergedLog> => mergedLog(index, query, pause),
  search: (index, query: TextQuery & { limit?: number }, { pause }): Promise<SearchResult> =>
    searchText(index, query, pause),

  /** What a line, a failure or else the run's first failure gives reason to trace, the likeliest first. */
  traceable: (index, at: Partial<LineRef> & { failure?: number }): Promise<Traceable[]> => traceable(index, at),

  /** Cheap enough for a hover. */
  idAt: (index, position: Position): IdAt | null => idAt(index, position),
  definition: (index, position: Position, { pause }): Promise<Reference | null> => definition(index, position, pause),
  references: (index, position: Position, { pause }): Promise<Reference[]> => references(index, position, pause),
} satisfies QuestionGroup;
