import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";
import { episodeOfEntry } from "../episodes";
import { entriesBetween } from "../runFiles";
import type { Clue } from "./clue";
import { clueOf } from "./loggedClue";
import { errorIn, hasFaultWords, isVague, reasonIn } from "./reason";

const LINES_READ = 8;
/** A Unix program puts its name before a complaint, whatever the words. */
const COMPLAINT = /^[a-z./][\w./-]*: \S+ \S/;

/** What a container that died wrote last. Most programs give their errors no level, so the index keeps none of these. */
export function lastOutput(index: RunIndex, pod: Pod): Clue[] {
  const logs = index.files.filter((file) => file.pod?.name === pod.name && file.pod.namespace === pod.namespace);
  return logs.flatMap(({ path, lines }): Clue[] => {
    const entries = [...entriesBetween(index, path, Math.max(1, lines - LINES_READ), lines)];
    const complaints = entries.filter(
      ({ message, level }, at) =>
        hasFaultWords(message) || (at === entries.length - 1 && level === null && COMPLAINT.test(message)),
    );
    // Even a vague one says more than the exit code does.
    const last = complaints.findLast(({ message }) => !isVague(reasonIn(errorIn(message)))) ?? complaints.at(-1);
    const clue = last && clueOf(episodeOfEntry(index, last), index, []);
    if (!last || !clue || clue.signature) return [];
    const reason = reasonIn(errorIn(last.message));
    return [{ ...clue, level: "fatal", reach: "pod", pods: [pod], duties: [], explains: ["container-died"], reason }];
  });
}
