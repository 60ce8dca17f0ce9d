import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";

/** Something to trace: how to find the entries that may be about it, and how to tell those that are. */
export interface Subject {
  title: string;
  pods: readonly Pod[];
  needles: string[];
  /** Set when the run has the node, whether or not any message names it. */
  node?: string;
  /** Whether ids that its entries turn up are traced too. */
  followsIds?: boolean;
  /**
   * Null for an entry that is about something else. `pod` is the holder, where the entry settles which.
   * A `weak` claim rests on an address alone.
   */
  claim(entry: Entry): { pod: Pod | null; weak?: boolean } | null;
  /** Whether one line of an entry spells it. */
  isIn(line: string): boolean;
}

export interface Claimed {
  entry: Entry;
  pod: Pod | null;
}

/** All that an entry says. The line's own header is left out, since a host's name there is not a mention. */
export function contentOf(entry: Entry): string {
  return entry.about ? `${entry.message}\n${entry.about.map(({ value }) => value).join(" ")}` : entry.message;
}
