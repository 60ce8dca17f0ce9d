import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import type { Entry, Mark } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import { withoutRepeats } from "../causes/evidence";
import { investigate } from "../causes/investigate";
import { evidenceAt } from "../place";
import { timeApart } from "../wording";
import { causalLinks } from "./causalLinks";
import { identityLinks } from "./identityLinks";
import { requestLinks } from "./requestLinks";
import { type Link, subjectOfEntry, subjectOfFailure } from "./subject";

const MAX_RELATED = 20;
/** What the reader cannot see by scrolling comes first. */
const SAME_FILE_SHARE = 0.6;
/** Each further link of one sort counts for this share of the one before, so that the list has variety. */
const REPEAT_SHARE = 0.85;

/** The events that have to do with a line, best first, each with its reason. */
export function related(index: RunIndex, file: string, line: number): Evidence[] {
  if (!index.file(file)) throw new Error(`${file} is not among the run's readable files.`);
  const failed = attemptAt(index, file, line);
  const entry = index.entryAt(file, line);
  if (!failed && !entry) return [];

  const investigation = failed && investigate(failed.attempt, failed.failure, index);
  const subject = investigation ? subjectOfFailure(investigation) : subjectOfEntry(index, entry as Entry);
  const evidence = investigation?.findings[0]?.cause.evidence ?? [];
  const links = [...causalLinks(index, subject), ...identityLinks(index, subject), ...requestLinks(index, subject)];
  const isElsewhere = (place: { file: string; line: number }): boolean =>
    place.file !== file || place.line < (entry?.startLine ?? line) || place.line > (entry?.endLine ?? line);
  const isFailure = (place: { file: string; line: number }): boolean =>
    place.file === failed?.attempt.at.file && place.line === failed.attempt.at.line;
  const ranked = rank(links, file)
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

function rank(links: readonly Link[], file: string): Link[] {
  const seen = new Map<string, number>();
  const places = new Set<string>();
  return links
    .map((link) => ({ ...link, score: link.score * (link.mark.file === file ? SAME_FILE_SHARE : 1) }))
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
