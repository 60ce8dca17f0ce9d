import { describe, type DescribeQuery } from "../../analysis/describe/describe";
import { callerAt } from "../../analysis/source/caller";
import { dumpsIn } from "../../analysis/stacks/dumps";
import { idAt, type Position } from "../../analysis/trace/idAt";
import type { LineRef } from "../../model/entry";
import type { Description } from "../../model/facts";
import type { Caller } from "../../model/source";
import type { DumpSummary } from "../../model/stacks";
import type { InLines, QuestionGroup } from "./group";

export const describeQuestions = {
  describe: (index, query: DescribeQuery, { pause }): Promise<Description> => describe(index, query, pause),
  /** The state and spec of what is under the cursor, at the time of its line. */
  async glanceAt(index, position: Position, { pause }): Promise<Description | null> {
    const id = idAt(index, position);
    const time = index.entryAt(position.file, position.line)?.time;
    return id && describe(index, { what: id.entity, time, glance: true }, pause);
  },
  callerAt: (index, place: LineRef): Caller => callerAt(index, place),
  /** The goroutine dumps, progress reports and race reports that begin in these lines. */
  dumps: (index, { file, fromLine, toLine }: InLines): DumpSummary[] => dumpsIn(index, file, fromLine, toLine),
} satisfies QuestionGroup;
