import type { Mark } from "../../model/entry";
import { type Clue, describeClue } from "../clues/clue";

/** A related line before it is ranked. A score of 1 is that of a known, direct cause. */
export interface Link {
  mark: Mark;
  signature: string | null;
  /** What the other line is. */
  what: string;
  /** Why it has to do with this one. */
  reason: string;
  score: number;
  /** Links of one sort say much the same. */
  sort: string;
}

/** An event, a status or a dump counts for this share of the component's own words. */
export const COPY_SHARE = 0.6;

export function linkTo(clue: Clue, reason: string, score: number, sort: string): Link {
  return {
    mark: clue.mark,
    signature: clue.signature?.id ?? null,
    what: describeClue(clue),
    reason,
    score: score * (clue.origin === "copy" ? COPY_SHARE : 1),
    sort,
  };
}
