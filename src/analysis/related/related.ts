import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import type { Mark } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import { withoutRepeats } from "../causes/evidence";
import { investigate } from "../causes/investigate";
import { evidenceAt } from "../place";
import { timeApart } from "../wording";
import { causalLinks } from "./causalLinks";
import { identityLinks } from "./identityLinks";
import { requestLinks } from "./requestLinks";
import { type Link, subjectOfEntry, subjectOfFailure } from "./subject";
import { echoLinks } from "./echoLinks";

const MAX_RELATED = 20;
/** What the reader cannot see by scrolling comes first. */
const SAME_FILE_SHARE = 0.6;
/** Each further link of one sort counts for this share of the one before, so that the list has variety. */
const REPEAT_SHARE = 0.8;
/** What another log says at the same moment is often the other side of the same event. */
const SAME_MOMENT = { ms: 5000, share: 1.1 };

/** The events that have to do with a line, best first, each with its reason. */
export function related(index: RunIndex, file: string, line: number): Evidence[] {
  const failed = attemptAt(index, file, line);
  const entry = index.entryAt(file, line);

  const investigation = failed && investigate(index, failed.failure, failed.attempt);
  const subject = investigation ? subjectOfFailure(investigation) : entry && subjectOfEntry(index, entry);
  if (!subject) return [];
  const evidence = investigation?.findings[0]?.cause.evidence ?? [];
  const links = [
    ...causalLinks(index, subject),
    ...identityLinks(index, subject),
    ...requestLinks(index, subject),
    ...echoLinks(index, subject),
  ];
  const isElsewhere = (place: { file: string; line: number }): boolean =>
    place.file !== file || place.line < (entry?.startLine ?? line) || place.line > (entry?.endLine ?? line);
  const isFailure = (place: { file: string; line: number }): boolean =>
    place.file === failed?.attempt.at.file && place.line === failed.attempt.at.line;
  const ranked = rank(links, subject.mark)
    .slice(0, MAX_RELATED * 2)
    .map((link) => toEvidence(index, link, subject.mark));
  return withoutRepeats([...evidence, ...ranked])
    .filter((place) => isElsewhere(place) && !isFailure(place))
    .slice(0, MAX_RELATED);
}

/** The failed attempt whose message holds this line. */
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
  return undefined;
}

function rank(links: readonly Link[], from: Mark): Link[] {
  const shareOf = ({ file, time }: Mark): number =>
    file === from.file
      ? SAME_FILE_SHARE
      : Math.abs((time ?? NaN) - (from.time ?? NaN)) < SAME_MOMENT.ms
        ? SAME_MOMENT.share
        : 1;
  const seen = new Map<string, number>();
  const places = new Set<string>();
  return links
    .map((link) => ({ ...link, score: link.score * shareOf(link.mark) }))
    .sort((a, b) => b.score - a.score || (a.mark.time ?? 0) - (b.mark.time ?? 0) || a.mark.line - b.mark.line)
    .filter(({ mark }) => !places.has(`${mark.file}:${mark.line}`) && places.add(`${mark.file}:${mark.line}`))
    .map((link) => {
      const repeats = seen.get(link.sort) ?? 0;
      seen.set(link.sort, repeats + 1);
      return { ...link, score: link.score * REPEAT_SHARE ** repeats };
    })
    .sort((a, b) => b.score - a.score);
}

function toEvidence(index: RunIndex, { mark, signature, what, reason }: Link, from: Mark): Evidence {
  return evidenceAt(
    index,
    mark,
    signature,
    `${what}; ${[reason, timeApart(mark.time, from.time)].filter(Boolean).join(", ")}`,
  );
}
