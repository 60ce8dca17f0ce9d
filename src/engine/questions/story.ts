import { entitiesOf } from "../../analysis/entities";
import { mergedLog } from "../../analysis/merged/mergedLog";
import { searchText } from "../../analysis/search/searchText";
import { idAt, type Position } from "../../analysis/trace/idAt";
import { definition, references } from "../../analysis/trace/references";
import { trace } from "../../analysis/trace/trace";
import type { Entity, LineRef } from "../../model/entry";
import type { MergedLog, MergedQuery } from "../../model/merged";
import type { SearchResult, TextQuery } from "../../model/search";
import type { IdAt, Reference, Trace } from "../../model/trace";
import type { QuestionGroup } from "./group";

export const storyQuestions = {
  /** It rejects an unknown name, and offers the nearest. */
  trace: (index, args: { what: Entity | string; limit?: number }, { pause }): Promise<Trace> =>
    trace(index, args, pause),
  merged: (index, query: MergedQuery, { pause }): Promise<MergedLog> => mergedLog(index, query, pause),
  search: (index, query: TextQuery & { limit?: number }, { pause }): Promise<SearchResult> =>
    searchText(index, query, pause),

  /** All that the entry at a line names, its subject first. */
  entitiesAt(index, { file, line }: LineRef): Entity[] {
    const entry = index.entryAt(file, line);
    return entry ? entitiesOf(entry) : [];
  },

  /** Cheap enough for a hover. */
  idAt: (index, position: Position): IdAt | null => idAt(index, position),
  definition: (index, position: Position, { pause }): Promise<Reference | null> => definition(index, position, pause),
  references: (index, position: Position, { pause }): Promise<Reference[]> => references(index, position, pause),
} satisfies QuestionGroup;
