import type { Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";

/** A related line before it is ranked. Its score is on the scale of the causes. */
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
  /** The repeats that it stands for, which may be worded in other ways. */
  episode?: Episode;
}

/** The nearness of a line that is surely related, but is no root. */
export const SURE_LINK = 0.9;
