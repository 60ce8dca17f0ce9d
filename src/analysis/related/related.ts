import { uniqBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import { getOrAdd } from "../../model/collections";
import type { LineRef, Mark } from "../../model/entry";
import { memoize } from "../../model/memo";
import { isSamePlace, keyOfPlace } from "../../model/places";
import { attemptAt } from "../attempts";
import { investigate } from "../causes/investigate";
import { wordingsOf } from "../clues/wordings";
import { byTime, evidenceAt, withoutRepeats } from "../place";
import { timeApart } from "../wording";
import { clueLinks } from "./clueLinks";
import { identityLinks } from "./identityLinks";
import type { Link } from "./link";
import { requestLinks } from "./requestLinks";
import { subjectOfEntry, subjectOfFailure } from "./subject";

const MAX_RELATED = 20;
/** So many of the best links also offer the other wordings of their fault. */
const REWORDED = 6;
const LINES_REMEMBERED = 500;
/** The order of the list, not its scores: what the reader cannot see by scrolling comes first, and it has variety. */
const SHARE = { inSameFile: 0.6, perRepeat: 0.7 };

/** The events that have to do with a line, best first, each with its reason. */
export function related(index: RunIndex, file: string, line: number): Promise<Evidence[]> {
  return getOrAdd(remembered(index), keyOfPlace({ file, line }), () => findRelated(index, file, line));
}

/** Whether `related` has been asked already, as it has for a line whose lens has been shown. */
export function isRelatedKnown(index: RunIndex, file: string, line: number): boolean {
  return remembered(index).has(keyOfPlace({ file, line }));
}

const remembered = memoize<RunIndex, [], LRUCache<string, Promise<Evidence[]>>>(
  () => new LRUCache({ max: LINES_REMEMBERED }),
);

async function findRelated(index: RunIndex, file: string, line: number): Promise<Evidence[]> {
  const failed = attemptAt(index, file, line);
  const entry = index.entryAt(file, line);
  const investigation = failed && (await investigate(index, failed.failure, failed.attempt));
  const subject = investigation ? subjectOfFailure(investigation) : entry && (await subjectOfEntry(index, entry));
  if (!subject) return [];
  const { at } = subject.scores.focus;
  const isElsewhere = (place: LineRef): boolean =>
    (place.file !== file || place.line < (entry?.startLine ?? line) || place.line > (entry?.endLine ?? line)) &&
    !isSamePlace(place, failed?.attempt.at);
  const links = [...clueLinks(subject), ...identityLinks(subject), ...(await requestLinks(subject))];
  const rewordings = rank(links, at)
    .slice(0, REWORDED)
    .flatMap(({ episode, ...link }) =>
      (episode ? wordingsOf(episode, index) : []).map((mark) => ({ ...link, mark, sort: `${link.sort} again` })),
    );
  const ranked = rank(
    [...links, ...rewordings].filter(({ mark }) => isElsewhere(mark)),
    at,
  )
    .slice(0, MAX_RELATED)
    .map((link) => toEvidence(index, link, at));
  const evidence = investigation?.findings[0]?.cause.evidence.filter(isElsewhere) ?? [];
  return withoutRepeats([...evidence, ...ranked]).slice(0, MAX_RELATED);
}

function rank(links: readonly Link[], from: Mark): Link[] {
  const distance = ({ time }: Mark): number => Math.abs((time ?? 0) - (from.time ?? 0));
  const weighed = links
    .map((link) => ({ ...link, score: link.score * (link.mark.file === from.file ? SHARE.inSameFile : 1) }))
    .sort(
      (a, b) =>
        b.score - a.score || distance(a.mark) - distance(b.mark) || byTime(a.mark, b.mark) || a.mark.line - b.mark.line,
    );
  const seen = new Map<string, number>();
  return uniqBy(weighed, ({ mark }) => keyOfPlace(mark))
    .map((link) => {
      const repeats = seen.get(link.sort) ?? 0;
      seen.set(link.sort, repeats + 1);
      return { ...link, score: link.score * SHARE.perRepeat ** repeats };
    })
    .sort((a, b) => b.score - a.score);
}

function toEvidence(index: RunIndex, { mark, signature, what, reason }: Link, from: Mark): Evidence {
  const tie = [reason, timeApart(mark.time, from.time)].filter(Boolean).join(", ");
  return evidenceAt(index, mark, signature, `${what}; ${tie}`);
}
