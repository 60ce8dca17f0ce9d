import { maxBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import { objectInAssertion } from "../../log/objects/find";
import { NODE_INFO, nodeInInfo } from "../../log/objects/nodeInfo";
import { entriesOfObject } from "../../log/objects/read";
import { groupBy } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import { episodeOfEntry } from "../episodes";
import type { Clue } from "./clue";
import { clueOf } from "./loggedClue";
import { dumpLines } from "./ownEvents";

const MOST_MESSAGE_LINES = 2000;

/** A failure's message, if it prints an object. */
export function linesWithObject(index: RunIndex, { at, block, message }: Attempt): string[] {
  if (!/<\*?v1\w*\./.test(message)) return [];
  return index.lines(at.file, at.line, Math.min(block.toLine, at.line + MOST_MESSAGE_LINES)).map(stripAnsi);
}

export const printedObject = memoize((attempt: Attempt, index: RunIndex) =>
  objectInAssertion(linesWithObject(index, attempt)),
);

/** What is wrong with the object that a failure prints. Most Prow runs have no dumps. */
export function printedStates(index: RunIndex, attempt: Attempt): Clue[] {
  const { file, line: firstLine } = attempt.at;
  const printed = printedObject(attempt, index);
  const states = (printed ? entriesOfObject(printed.value, printed.kind) : []).filter(({ level }) => isProblem(level));
  return states
    .filter(({ about }) => about?.length)
    .map((state) => clueOf(episodeOfState(index, state, file, firstLine + state.tellingLine - 1), index, []));
}

/** What is wrong with the Nodes that failed tests print. Each state comes once, and lasts until it was last printed. */
export function printedNodeStates(index: RunIndex, attempts: readonly Attempt[]): Episode[] {
  const states = attempts.flatMap((attempt) =>
    dumpLines(attempt, index).flatMap(({ line, text }) => {
      const node = text.includes(NODE_INFO) ? nodeInInfo(text, line) : undefined;
      const { file } = attempt.at;
      return (node ? entriesOfObject(node, "Node") : [])
        .filter(({ level }) => isProblem(level))
        .map((state) => ({
          ...episodeOfState(index, state, file, line),
          last: { file, line, time: index.entryAt(file, line)?.time ?? attempt.at.time },
        }));
    }),
  );
  return [...groupBy(states, ({ node, message, first }) => [node, message, first.time].join()).values()].flatMap(
    ([state, ...later]) => {
      if (!state) return [];
      const last = maxBy([state, ...later], (one) => one.last.time ?? 0)?.last ?? state.last;
      // A taint may not say since when it holds.
      return { ...state, first: { ...state.first, time: state.first.time ?? index.info.started }, last };
    },
  );
}

function episodeOfState(index: RunIndex, state: RawEntry, file: string, line: number): Episode {
  const { stamp, level, host, message, about } = state;
  const place = { file, line, startLine: line, endLine: line, time: stamp?.ms ?? null };
  const entry = { ...place, text: message, level, node: host, component: null, source: null, message, shape: 0, about };
  return { ...episodeOfEntry(index, entry), message };
}
