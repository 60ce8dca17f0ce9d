import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import { objectInAssertion } from "../../log/objects/find";
import { entriesOfObject } from "../../log/objects/read";
import type { Entry } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import { episodeOfEntry } from "../episodes";
import { sharedEntity } from "../ranking/edges";
import { type Clue, isState } from "./clue";
import { clueOf } from "./loggedClue";

const MOST_MESSAGE_LINES = 2000;

/** A failure's message, if it prints an object. */
export function linesWithObject(index: RunIndex, { at, block, message }: Attempt): string[] {
  if (!/<\*?v1\w*\./.test(message)) return [];
  return index.lines(at.file, at.line, Math.min(block.toLine, at.line + MOST_MESSAGE_LINES)).map(stripAnsi);
}

export const printedObject = memoize((attempt: Attempt, index: RunIndex) =>
  objectInAssertion(linesWithObject(index, attempt)),
);

/** What is wrong with the object that a failure prints, unless a dump says so already. Most Prow runs have no dumps. */
export function printedStates(index: RunIndex, attempt: Attempt, logged: readonly Clue[]): Clue[] {
  const { file, line: firstLine } = attempt.at;
  const printed = printedObject(attempt, index);
  const states = (printed ? entriesOfObject(printed.value, printed.kind) : []).filter(({ level }) => isProblem(level));
  const subject = states[0]?.about ?? [];
  if (subject.length === 0 || logged.some((clue) => isState(clue) && sharedEntity(clue.entities, subject))) return [];
  return states.map(({ tellingLine, stamp, level, host, message, about }) => {
    const line = firstLine + tellingLine - 1;
    const place = { file, line, startLine: line, endLine: line, time: stamp?.ms ?? null };
    const entry: Entry = {
      ...place,
      text: message,
      level,
      node: host,
      component: null,
      source: null,
      message,
      shape: 0,
      about,
    };
    return clueOf({ ...episodeOfEntry(index, entry), message }, index, []);
  });
}
