import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd } from "../../model/collections";
import type { Episode } from "../../model/episode";
import { clockTime, formatCount } from "../../model/format";
import { memoize } from "../../model/memo";
import type { Role } from "../../model/signature";
import { kindOfEpisode, signatureOf } from "../episodes";

interface Spread {
  count: number;
  since: number;
  until: number;
  nodes: Set<string>;
}

const NODES_NAMED = 3;

/** Sentences on how an episode's kind of line stands in the whole run. */
export async function factsInRun(index: RunIndex, episode: Episode, role: Role | null): Promise<string[]> {
  const spread = (await spreads(index)).get(kindOfEpisode(episode));
  return [startupVerdict(index, episode, role), spread && describeSpread(spread)].flatMap((sentence) => sentence ?? []);
}

function startupVerdict(index: RunIndex, episode: Episode, role: Role | null): string | undefined {
  if (!signatureOf(index, episode)?.harmlessAtStartup || episode.first.time === null) return undefined;
  return role === "noise"
    ? "Harmless here: it is usual at start-up, and it stopped."
    : "Usual at start-up, but here it lasts or comes later, so it counts.";
}

function describeSpread({ count, since, until, nodes }: Spread): string {
  const names = [...nodes];
  const more = names.length > NODES_NAMED ? ` and ${formatCount(names.length - NODES_NAMED, "more node")}` : "";
  const where = names.length > 0 ? ` on ${names.slice(0, NODES_NAMED).join(", ")}${more}` : "";
  if (count === 1) return `Occurs once in this run${where && `,${where}`}.`;
  const when = since <= until ? `, from ${clockTime(since)} to ${clockTime(until)} UTC` : "";
  return `Occurs ${formatCount(count, "time")} in this run${when}${where && `,${where}`}.`;
}

const spreads = memoize(async (index: RunIndex): Promise<Map<string, Spread>> => {
  const byKind = new Map<string, Spread>();
  const noSpread = (): Spread => ({ count: 0, since: Infinity, until: -Infinity, nodes: new Set() });
  for (const episode of await index.readEpisodes()) {
    const { count, first, last, node } = episode;
    const spread = getOrAdd(byKind, kindOfEpisode(episode), noSpread);
    spread.count += count;
    spread.since = Math.min(spread.since, first.time ?? Infinity);
    spread.until = Math.max(spread.until, last.time ?? -Infinity);
    if (node) spread.nodes.add(node);
  }
  return byKind;
});
