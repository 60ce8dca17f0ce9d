import type { RunIndex } from "../../indexing/runIndex";
import { formatCount } from "../../model/format";
import { requestsWith } from "./apiRequests";
import type { Clue } from "./clue";

const LOOK_BACK_MS = 30_000;
const MIN_REQUESTS = 50;

/** The client that sent most of the requests just before the API server began to fail them, if one did. */
export function busiestClient(index: RunIndex, { shows, mark: { time } }: Clue): NonNullable<Clue["support"]> {
  if (shows !== "api-failed" || time === null) return [];
  const requests = requestsWith(index, [" /api", '"/api'], { from: time - LOOK_BACK_MS, to: time });
  const busiest = [...new Set(requests.map(({ client }) => client))]
    .map((name) => requests.filter(({ client }) => client === name))
    .reduce((most, sent) => (sent.length > most.length ? sent : most), []);
  const [first] = busiest;
  if (!first?.client || busiest.length < Math.max(MIN_REQUESTS, requests.length / 2)) return [];
  return [
    {
      mark: first.entry,
      why: `${first.client} sent ${busiest.length} of the ${formatCount(requests.length, "request")} logged just before`,
    },
  ];
}
