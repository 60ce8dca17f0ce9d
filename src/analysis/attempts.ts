import type { RunIndex } from "../indexing/runIndex";
import { groupBy } from "../model/collections";
import type { LineRef } from "../model/entry";
import type { Attempt, Failure } from "../model/failure";
import { memoize } from "../model/memo";
import { isFarFrom } from "../model/places";

type DistantReason = LineRef & { failure: Failure; attempt: Attempt };

/** The failed attempt whose message, or whose reason, is on this line. */
export function attemptAt(
  index: RunIndex,
  file: string,
  line: number,
): { failure: Failure; attempt: Attempt } | undefined {
  for (const failure of index.failures) {
    const attempt = failure.attempts.find(
      ({ at, block, message }) =>
        at.file === file &&
        line >= at.line &&
        line <= Math.max(at.line, Math.min(block.toLine, at.line + message.split("\n").length - 1)),
    );
    if (attempt) return { failure, attempt };
  }
  return distantReasonsIn(index, file).find((failed) => failed.line === line);
}

/** The lines of a file that give the reason of a failure which is stated somewhere else. */
export function distantReasonsIn(index: RunIndex, file: string): readonly DistantReason[] {
  return distantReasonsByFile(index).get(file) ?? [];
}

const distantReasonsByFile = memoize((index: RunIndex): Map<string, DistantReason[]> => {
  const all = index.failures.flatMap((failure) => {
    const [attempt] = failure.attempts;
    const [reason] = attempt.reasons;
    return reason && isFarFrom(reason, attempt.at) ? { file: reason.file, line: reason.line, failure, attempt } : [];
  });
  return groupBy(all, ({ file }) => file);
});

/** The failure that a line states, or else the first in whose output it lies. */
export function failureHolding({ failures }: RunIndex, { file, line }: LineRef): Failure | undefined {
  const where = (test: (attempt: Attempt) => boolean): Failure | undefined =>
    failures.find(({ attempts }) => attempts.some((attempt) => attempt.at.file === file && test(attempt)));
  return where(({ at }) => at.line === line) ?? where(({ block }) => block.fromLine <= line && line <= block.toLine);
}

/** The failed attempts whose output a file holds. */
export function attemptsIn(index: RunIndex, file: string): readonly Attempt[] {
  return attemptsByFile(index).get(file) ?? [];
}

const attemptsByFile = memoize((index: RunIndex): Map<string, Attempt[]> => {
  const all = index.failures.flatMap(({ attempts }) => attempts);
  return groupBy(all, ({ at }) => at.file);
});
