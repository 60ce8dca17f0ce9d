import type { RunIndex } from "../../indexing/runIndex";
import { groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import { memoize } from "../../model/memo";
import type { Signature } from "../../model/signature";
import { attemptAt } from "../attempts";

/** A line of a failure's message that a signature would let pass as harmless. */
interface Quote {
  signature: string;
  attempt: Attempt;
  text: string;
}

/** What is said of a line that would pass as harmless, had nothing failed on it. */
export function asFailure(signature: Signature): Pick<Signature, "role" | "meaning"> {
  if (signature.role !== "noise") return signature;
  const usually = signature.meaning.replace(/^[^.:]*harmless[^.:]*: /i, "");
  const elsewhere = usually === signature.meaning || /harmless/i.test(usually) ? "" : ` Elsewhere, ${usually}`;
  return { role: "symptom", meaning: `A failure of this run states this error, so here it counts.${elsewhere}` };
}

/**
 * Whether a test or step failed on this entry's error: the entry states a failure, or has the error of one's message,
 * either in the same attempt's output or word for word.
 */
export function failedOn(index: RunIndex, entry: Entry, signature: Signature): boolean {
  if (signature.role !== "noise" && !signature.harmlessAtStartup) return false;
  const { file, line, message } = entry;
  const repeats = ({ attempt: { at, block }, text }: Quote): boolean =>
    (at.file === file && block.fromLine <= line && line <= block.toLine) || message.includes(text);
  return attemptAt(index, file, line) !== undefined || (quotes(index).get(signature.id)?.some(repeats) ?? false);
}

const quotes = memoize((index: RunIndex): Map<string, Quote[]> => {
  const quotesIn = (attempt: Attempt): Quote[] =>
    attempt.message.split("\n").flatMap((line) => {
      const signature = index.catalogue.match(line, null)?.signature.id;
      return signature === undefined ? [] : [{ signature, attempt, text: line.trim() }];
    });
  const all = index.failures.flatMap(({ attempts }) => attempts).flatMap(quotesIn);
  return groupBy(all, ({ signature }) => signature);
});
