import { uniqBy } from "es-toolkit";
import type { Mark, Stamp, TimeWindow } from "../model/entry";
import type { Attempt, Failure, Section } from "../model/failure";
import type { FailureFacts, FoundAttempt, Role, Span, Spot } from "./facts";
import { reasonOf } from "./words/reason";

export type TimeOf = (file: string, stamp: Stamp | null) => number | null;

/** A finding with its file and with settled times. */
export interface Sighting extends Omit<Failure, "test"> {
  test: string | null;
  role: Role;
  file: string;
  source: FailureFacts["source"];
}

export function sightingsIn({ file, source, findings }: FailureFacts, timeOf: TimeOf): Sighting[] {
  const markOf = ({ line, stamp }: Spot): Mark => ({ file, line, time: timeOf(file, stamp) });
  const place = ({ at, span, reasons, reason, ...rest }: FoundAttempt): Attempt => {
    const { text, isWrapper } = reason ?? reasonOf(rest.message);
    return {
      ...rest,
      reason: text,
      isWrapper,
      at: markOf(at),
      window: windowOf(file, span, timeOf),
      reasons: uniqBy(reasons, ({ line }) => line).map(markOf),
    };
  };
  // A step's own log tells of the step's time limit, and not of the job's.
  const isStepLog = /(?:^|\/)artifacts\/.+\/build-log\.txt$/.test(file);
  return findings.map(({ attempts: [first, ...retries], role, ...rest }) => ({
    ...rest,
    role: role === "status" && isStepLog ? "exit" : role,
    incidental: rest.incidental ?? false,
    file,
    source,
    attempts: [place(first), ...retries.map(place)],
  }));
}

/** Nests a log's sections. Parallel tests overlap, so one ends where the next begins: folds must not cross. */
export function outlineOf({ file, sections }: FailureFacts, timeOf: TimeOf): Section[] {
  const roots: Section[] = [];
  const open: { section: Section; depth: number }[] = [];
  for (const { depth, span, name, status, fromLine, toLine } of sections.toSorted(
    (a, b) => a.fromLine - b.fromLine || a.depth - b.depth,
  )) {
    const section: Section = { name, status, fromLine, toLine, window: windowOf(file, span, timeOf), children: [] };
    let parent = open.at(-1);
    while (parent && (parent.depth >= depth || parent.section.toLine < section.fromLine)) {
      parent.section.toLine = Math.max(parent.section.fromLine, Math.min(parent.section.toLine, section.fromLine - 1));
      open.pop();
      parent = open.at(-1);
    }
    if (parent) section.toLine = Math.min(section.toLine, parent.section.toLine);
    (parent?.section.children ?? roots).push(section);
    open.push({ section, depth });
  }
  return roots;
}

function windowOf(file: string, span: Span, timeOf: TimeOf): TimeWindow | null {
  const start = timeOf(file, span.from);
  const to = timeOf(file, span.to) ?? (start === null ? null : start + (span.durationMs ?? 0));
  if (to === null) return null;
  return { from: Math.min(to, start ?? to - (span.durationMs ?? 0)), to };
}
