// Every condition in the ranking's code, removed in turn.
import { join } from "node:path";
import type { RunIndex } from "../../src/indexing/runIndex";
import { getOrAdd } from "../../src/model/collections";
import { catalogueWithoutCauses, open, type Scoring } from "./scoring";
import { type Switchable, switchableRanking } from "./switchable";

/** Removing a few at a time is quicker, and one of so few seldom hides what another does. */
const GROUP = 24;
const READS = new Set(["entryAt", "lines", "readEntries", "readEpisodes", "shapesIn"]);

export async function scoreConditions({ runs, catalogue, cacheDir }: Scoring): Promise<void> {
  const ranking = await switchableRanking();
  const idle = new Set(ranking.conditions.keys());
  const bare = { catalogue: catalogueWithoutCauses(), cacheDir: join(cacheDir, "bare") };
  for (const setting of [{ catalogue, cacheDir }, bare])
    for (const { root } of runs)
      for (const id of await neededBy(ranking, await open(root, setting), idle)) idle.delete(id);
  console.log("\nConditions whose removal changes nothing in any cause:\n");
  for (const id of idle) console.log(`${ranking.conditions[id]?.place}  ${ranking.conditions[id]?.text.slice(0, 120)}`);
  console.log(`\n${idle.size} of ${ranking.conditions.length} conditions`);
}

/** Those of some conditions without which this run gets another answer. */
export async function neededBy(
  ranking: Switchable,
  run: RunIndex,
  among: ReadonlySet<number>,
  used = new Set<number>(),
): Promise<number[]> {
  const index = readOnce(run);
  const answerWithout = (removed: number[], used?: Set<number>): Promise<string> =>
    ranking.causesWithout(index, new Set(removed), used).then(JSON.stringify, String);
  const usual = await answerWithout([], used);
  const search = async (ids: number[]): Promise<number[]> => {
    if (ids.length === 0 || (ids.length <= GROUP && (await answerWithout(ids)) === usual)) return [];
    if (ids.length === 1) return ids;
    // Neighbours in the code are parted first, since it is they that hide each other.
    const [even = [], odd = []] = [0, 1].map((rest) => ids.filter((_, place) => place % 2 === rest));
    return [...(await search(even)), ...(await search(odd))];
  };
  return search([...among].filter((id) => used.has(id)));
}

/** The run, with its files read only once for all trials, and with no answer kept. */
function readOnce(index: RunIndex): RunIndex {
  const answers = new Map<string, unknown>();
  return new Proxy(index, {
    get(_, name: keyof RunIndex) {
      const member = index[name];
      if (name === "remembered") return (_key: string, compute: () => unknown) => compute();
      if (typeof member !== "function") return member;
      const call = (...given: unknown[]): unknown => Reflect.apply(member, index, given);
      if (!READS.has(name)) return call;
      return (...given: unknown[]) => getOrAdd(answers, name + JSON.stringify(given), () => call(...given));
    },
  });
}
