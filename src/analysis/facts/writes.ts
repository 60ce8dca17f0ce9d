import type { RunIndex } from "../../indexing/runIndex";
import { isRoutine, isWrite, requestSentence, succeeded } from "../../log/requests";
import { groupBy } from "../../model/collections";
import type { Fact, LastWrites } from "../../model/facts";
import { type LoggedRequest, readRequests } from "../clues/apiRequests";
import { writeFacts } from "../describe/objectTopics";

const LOOK_BACK_MS = 15 * 60_000;
const BUSY_LOOK_BACK_MS = 60_000;
const MOST_SHOWN = 3;
/** Fewer writes of one kind are no flood. */
const LEAST_REPEATS = 10;
const WRITE_VERBS = ["POST", "PUT", "PATCH", "create", "update", "patch"];

/** Who last changed objects of these resources. Those of the given namespaces and of none count. */
export async function lastWrites(
  index: RunIndex,
  { writesTo }: LastWrites,
  time: number | null,
  namespaces: readonly string[],
): Promise<Fact[]> {
  const window = time === null ? undefined : { from: time - LOOK_BACK_MS, to: time + 1000 };
  const requests = await readRequests(index, { needles: writesTo.map((resource) => `/${resource}`), window });
  const writes = requests.filter(isOutsideWrite).filter(({ path, namespace }) => {
    const isNear = namespace === null || namespaces.length === 0 || namespaces.includes(namespace);
    return (
      isNear &&
      path
        .split("/")
        .slice(-2)
        .some((part) => writesTo.includes(part))
    );
  });
  return writeFacts(index, writes).slice(-MOST_SHOWN);
}

/** The writes that were repeated most in the minute before. */
export async function busiestWrites(index: RunIndex, time: number | null): Promise<Fact[]> {
  if (time === null) return [];
  const needles = WRITE_VERBS.flatMap((verb) => [`verb="${verb}"`, `"verb":"${verb}"`]);
  const requests = await readRequests(index, { needles, window: { from: time - BUSY_LOOK_BACK_MS, to: time } });
  const kinds = [...groupBy(requests.filter(isOutsideWrite), requestSentence).values()];
  const busiest = kinds.filter(({ length }) => length >= LEAST_REPEATS).sort((a, b) => b.length - a.length);
  return writeFacts(index, busiest.slice(0, MOST_SHOWN).flat());
}

function isOutsideWrite(request: LoggedRequest): boolean {
  return isWrite(request) && succeeded(request) && !isRoutine(request);
}
