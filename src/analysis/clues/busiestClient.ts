import type { RunIndex } from "../../indexing/runIndex";
import { groupBy } from "../../model/collections";
import { formatCount } from "../../model/format";
import { readRequests } from "./apiRequests";
import type { Clue, Support } from "./clue";

const LOOK_BACK_MS = 30_000;
const MIN_REQUESTS = 50;

/** The client that sent most of the requests just before the API server began to fail them, if one did. */
export async function busiestClient(index: RunIndex, { shows, mark: { time } }: Clue): Promise<Support[]> {
  if (shows !== "api-failed" || time === null) return [];
  const requests = await readRequests(index, {
    needles: [" /api", '"/api'],
    window: { from: time - LOOK_BACK_MS, to: time },
  });
  const [busiest = []] = [...groupBy(requests, ({ client }) => client).values()].sort((a, b) => b.length - a.length);
  const [first] = busiest;
  if (!first?.client || busiest.length < Math.max(MIN_REQUESTS, requests.length / 2)) return [];
  return [
    {
      mark: first.entry,
      why: `${first.client} sent ${busiest.length} of the ${formatCount(requests.length, "request")} logged just before`,
    },
  ];
}
