import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import { distinctBy, RecentValues } from "../../model/collections";
import type { LineRef, Mark } from "../../model/entry";
import { isSamePlace, keyOfPlace } from "../../model/places";
import { attemptAt } from "../attempts";
import { investigate } from "../causes/investigate";
import { readLife } from "../lifecycle/podEntries";
import { memoize } from "../memo";
import type { Pause } from "../pause";
import { byTime, evidenceAt, withoutRepeats } from "../place";
import { timeApart } from "../wording";
import { causalLinks } from "./causalLinks";
import { echoLinks } from "./echoLinks";
import { identityLinks } from "./identityLinks";
import type { Link } from "./link";
import { requestLinks } from "./requestLinks";
import { podsOfEntry, subjectOfEntry, subjectOfFailure } from "./subject";

const MAX_RELATED = 20;
const LINES_REMEMBERED = 500;
/** What the reader cannot see by scrolling comes first. */
const SAME_FILE_SHARE = 0.6;
/** Each further link of one sort counts for this share of the one before, so that the list has variety. */
const REPEAT_SHARE = 0.8;
/** What another log says at the same moment is often the other side of the same event. */
const SAME_MOMENT = { ms: 5000, share: 1.1 };

/** The events that have to do with a line, best first, each with its reason. */
export function related(index: RunIndex, file: string, line: number): Evidence[] {
  return remembered(index).get(keyOfPlace({ file, line }), () => findRelated(index, file, line));
}

/** Does the slow part of `related`, the search for the line's pods, with pauses, so that it holds up no hover. */
export async function prepareRelated(index: RunIndex, file: string, line: number, pause: Pause): Promise<void> {
  const entry = attemptAt(index, file, line) ? undefined : index.entryAt(file, line);
  for (const pod of entry ? podsOfEntry(index, entry) : []) {
    const reading = readLife(pod, index);
    while (!reading.next().done) await pause();
  }
  await pause();
}

/** Whether `related` would answer at once, as it does for a line whose lens has been shown. */
export function isRelatedKnown(index: RunIndex, file: string, line: number): boolean {
  return remembered(index).has(keyOfPlace({ file, line }));
}

const remembered = memoize<RunIndex, [], RecentValues<string, Evidence[]>>(() => new RecentValues(LINES_REMEMBERED));

function findRelated(index: RunIndex, file: string, line: number): Evidence[] {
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
  const isElsewhere = (place: LineRef): boolean =>
    place.file !== file || place.line < (entry?.startLine ?? line) || place.line > (entry?.endLine ?? line);
  const ranked = rank(links, subject.mark)
    .slice(0, MAX_RELATED * 2)
    .map((link) => toEvidence(index, link, subject.mark));
  return withoutRepeats([...evidence, ...ranked])
    .filter((place) => isElsewhere(place) && !isSamePlace(place, failed?.attempt.at))
    .slice(0, MAX_RELATED);
}

function rank(links: readonly Link[], from: Mark): Link[] {
  const weighed = links
    .map((link) => ({ ...link, score: link.score * shareOf(link.mark, from) }))
    .sort((a, b) => b.score - a.score || byTime(a.mark, b.mark) || a.mark.line - b.mark.line);
  const seen = new Map<string, number>();
  return distinctBy(weighed, ({ mark }) => keyOfPlace(mark))
    .map((link) => {
      const repeats = seen.get(link.sort) ?? 0;
      seen.set(link.sort, repeats + 1);
      return { ...link, score: link.score * REPEAT_SHARE ** repeats };
    })
    .sort((a, b) => b.score - a.score);
}

function shareOf({ file, time }: Mark, from: Mark): number {
  if (file === from.file) return SAME_FILE_SHARE;
  const isSameMoment = time !== null && from.time !== null && Math.abs(time - from.time) < SAME_MOMENT.ms;
  return isSameMoment ? SAME_MOMENT.share : 1;
}

function toEvidence(index: RunIndex, { mark, signature, what, reason }: Link, from: Mark): Evidence {
  const tie = [reason, timeApart(mark.time, from.time)].filter(Boolean).join(", ");
  return evidenceAt(index, mark, signature, `${what}; ${tie}`);
}
