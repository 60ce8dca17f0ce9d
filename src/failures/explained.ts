import { MAX_REASONS } from "./facts";
import type { OutputLine } from "./lines";
import { type Reason, reasonOf } from "./words/reason";

/** A message's reason, and the lines to show for it: the reason's own first, then `others`. */
export function explained(
  message: readonly OutputLine[],
  others: readonly OutputLine[] = [],
): { reason: Omit<Reason, "line">; lines: OutputLine[] } {
  const { line, ...reason } = reasonOf(message.map(({ text }) => text).join("\n"));
  const own = message.slice(line, line + 1);
  return { reason, lines: [...own, ...others.filter((other) => other !== own[0])].slice(0, MAX_REASONS) };
}

/** The reason of a test that a list only names. */
export const ONLY_NAMED = { text: "The log only names the test.", isWrapper: true };
