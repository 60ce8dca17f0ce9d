// A test that polls logs what each try got, and fails with only the outcome.
import { reasonOf } from "../../failures/words/reason";
import { SPECIFIC } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import { groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import { REPEATS } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { outputOf } from "../clues/ownOutput";
import { errorIn, hasFaultWords, isVague, reasonIn } from "../clues/reason";
import { AFTERMATH_MS } from "../ranking/edges";
import type { UnassignedCause } from "./finding";
import type { Failed } from "./ownWords";
import { shownBy } from "./shown";
import { toldBy } from "./telling";

/** What a test logs while it polls, which may name a failure that has not happened. */
const PROGRESS = /\{| 0 fail|or Failed|as expected/;

/** The error that the failed test logged for try after try, up to its last. */
export function errorOfRetries(index: RunIndex, failed: Failed): UnassignedCause | undefined {
  const end = failed.attempt.at.time ?? 0;
  const awaitsNodes = shownBy(index, failed, undefined).has("node-not-ready");
  const tries = remarksOf(index, failed.attempt).filter(
    ({ message }) => statesError(message) || (awaitsNodes && findsNodeUnready(index, message)),
  );
  const [first] =
    [...groupBy(tries, ({ message }) => templateOf(message)).values()].findLast(
      (alike) => alike.length >= REPEATS && (alike.at(-1)?.time ?? 0) >= end - AFTERMATH_MS,
    ) ?? [];
  const isOutcome = first && index.catalogue.match(first.message, null)?.signature.reach === "job";
  return (
    first && toldBy(index, first, "What the test got each time that it tried", isOutcome ? "low" : "medium", failed)
  );
}

/** What the test logged before it failed. A line that announces a command's output gives way to the reason in that. */
function remarksOf(index: RunIndex, attempt: Attempt): Entry[] {
  const { at } = attempt;
  if (index.file(at.file)?.content !== "log") return [];
  const remarks: [Entry, ...Entry[]][] = [];
  for (const entry of outputOf(index, attempt)) {
    const last = remarks.at(-1);
    if (entry.time !== null) remarks.push([entry]);
    else if (last?.[0].message.endsWith(":")) last.push(entry);
  }
  return remarks
    .filter(([{ time }]) => (time ?? Infinity) < (at.time ?? 0))
    .map(([dated, ...output]) => {
      // Output that follows no complaint is only shown, and a complaint with a reason of its own needs none.
      if (output.length === 0 || !hasFaultWords(dated.message) || SPECIFIC.test(dated.message)) return dated;
      const { line, isWrapper } = reasonOf(output.map(({ text }) => text.replaceAll("\n", " ")).join("\n"));
      return isWrapper ? dated : { ...dated, ...output[line], time: dated.time };
    });
}

function findsNodeUnready(index: RunIndex, message: string): boolean {
  return index.catalogue.match(message, null)?.signature.shows === "node-not-ready";
}

function statesError(message: string): boolean {
  const reason = reasonIn(errorIn(message));
  return !isVague(reason) && !PROGRESS.test(message) && hasFaultWords(reason);
}
