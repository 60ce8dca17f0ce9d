import type { RunIndex } from "../../indexing/runIndex";
import type { TypedWindow } from "../../model/brief";
import type { TimeWindow } from "../../model/entry";
import { isoTime } from "../../model/format";
import { windowAround } from "../../model/windows";
import { readTypedTime } from "../navigation/typedTime";

/** Null when neither end is given. An end that is left out is the run's own. */
export function windowTyped(index: RunIndex, { since, until }: TypedWindow): TimeWindow | null {
  if (since === undefined && until === undefined) return null;
  const whole = windowAround(index.files.flatMap(({ window }) => [window?.from, window?.to]));
  if (!whole) throw new Error("No line of this run has a time.");
  // One stray old date in a file must not move a bare clock to another day.
  const { started, finished } = index.info;
  const near = started === null ? whole.to : (started + (finished ?? started)) / 2;
  const from = since === undefined ? whole.from : readTypedTime(since, near).from;
  const to = until === undefined ? whole.to : readTypedTime(until, near).to;
  if (from > whole.to || to < whole.from) {
    throw new Error(`The run has no lines at that time. It goes from ${isoTime(whole.from)} to ${isoTime(whole.to)}.`);
  }
  if (from > to) throw new Error(`The window ends at ${until}, before it begins at ${since}.`);
  return { from, to };
}
