import type { RunIndex } from "../../indexing/runIndex";
import type { LineRef } from "../../model/entry";
import type { Attempt } from "../../model/failure";

/**
 * The e2e framework ends a failed test by printing the events of its namespace. These are the cluster's words and not
 * the test's, and often all that a run has of them.
 */
export function isOwnEvent(index: RunIndex, { at, block }: Attempt, { file, line }: LineRef): boolean {
  if (file !== at.file || line < block.fromLine || line > block.toLine) return false;
  const entry = index.entryAt(file, line);
  return entry?.about !== undefined && entry.text.includes("event for ");
}
