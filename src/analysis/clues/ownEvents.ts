// The e2e framework ends a failed test by printing the events of its namespace. These are the cluster's words and not
// the test's, and often all that a run has of them.
import type { RunIndex } from "../../indexing/runIndex";
import { isUndatedEvent } from "../../log/formats/events";
import { groupBy } from "../../model/collections";
import type { Entity, Entry, LineRef } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import { episodeOfEntry, foldByKind } from "../episodes";
import type { Setting } from "../ranking/focus";

const EVENT = "event for ";
/** In the table of pods that follows the events. */
const UNBOUND_ROW = /(?:\] |INFO: )(\S+) {2,}Pending\b/;
const OF_DUMP = /event for |Node Info: | {2}(?:Pending|Running|Succeeded|Failed|Unknown)\b/;
const SUCCESS = /^(?:Successful\w+|\w+Succeeded):/;
/** Only the dumps of a few nodes and the message come after the events. */
const LAST_LINES = 20_000;

export function isOwnEvent(index: RunIndex, { at, block }: Attempt, { file, line }: LineRef): boolean {
  if (file !== at.file || line < block.fromLine || line > block.toLine) return false;
  const entry = index.entryAt(file, line);
  return entry?.about !== undefined && index.lines(file, entry.startLine, entry.startLine).join().includes(EVENT);
}

/**
 * A test's events that tell of trouble, in its namespace, which they leave out. The index's episodes will not do: they
 * join the events of tests that give their objects the same name.
 */
export function ownEvents(index: RunIndex, { attempt, namespaces: [namespace] }: Setting): Episode[] {
  if (!attempt) return [];
  const events = dumpLines(attempt, index)
    .flatMap(({ line, text }) => (text.includes(EVENT) && index.entryAt(attempt.at.file, line)) || [])
    .map((event) => (isUndatedEvent(event) ? { ...event, time: null } : event));
  const named = events.filter(({ about }) => about?.length);
  const unbound = linesNaming(index, attempt, UNBOUND_ROW);
  return [...groupBy(named, ({ about }) => about?.[0]?.value ?? "")].flatMap(([subject, ofSubject]) => {
    const episodes = withoutOvercome(ofSubject, unbound.has(subject))
      .map((entry) => episodeOfEntry(index, entry))
      .filter(({ signature, level }) => signature !== null || isProblem(level));
    return foldByKind(episodes).map((episode) => ({ ...episode, entities: inNamespace(episode.entities, namespace) }));
  });
}

/** For each name that a pattern's group takes from the dump, the last line that has it. */
export function linesNaming(index: RunIndex, attempt: Attempt, pattern: RegExp): Map<string, number> {
  const named = new Map<string, number>();
  for (const { line, text } of dumpLines(attempt, index)) {
    const name = pattern.exec(text)?.[1];
    if (name !== undefined) named.set(name, line);
  }
  return named;
}

/** The lines of a failed test's output that dump its namespace and the nodes. */
export const dumpLines = memoize(({ at, block }: Attempt, index: RunIndex): { line: number; text: string }[] => {
  const fromLine = Math.max(block.fromLine, block.toLine - LAST_LINES);
  const lines = index.file(at.file)?.content === "log" ? index.lines(at.file, fromLine, block.toLine) : [];
  return lines.flatMap((text, offset) => (OF_DUMP.test(text) ? { line: fromLine + offset, text } : []));
});

/**
 * A controller that later succeeds with an object got past its errors. The scheduler's events have no order, so its
 * refusal is over unless the pod, which may be a successor of the same name, is listed without a node.
 */
function withoutOvercome(events: readonly Entry[], isUnbound: boolean): Entry[] {
  const successes = events.filter(({ message }) => SUCCESS.test(message));
  const isBound = !isUnbound && events.some(({ message, time }) => time === null && message.startsWith("Scheduled:"));
  return events.filter(
    ({ component, time, message }) =>
      !(isBound && message.startsWith("FailedScheduling:")) &&
      !successes.some((one) => one.component === component && (one.time ?? 0) > (time ?? Infinity)),
  );
}

function inNamespace(entities: Entity[], namespace: string | undefined): Entity[] {
  if (namespace === undefined) return entities;
  const named = entities.map(({ kind, value }) => ({
    kind,
    value: kind === "object" ? value.replace("//", `/${namespace}/`) : value,
  }));
  return [...named, { kind: "namespace", value: namespace }];
}
