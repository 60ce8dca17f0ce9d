import { field, textAt } from "../../log/objects/value";
import type { Entry } from "../../model/entry";
import type { Fact } from "../../model/facts";
import { clockTime, formatCount } from "../../model/format";
import { compareMarks } from "../../model/places";
import { filesOfNode } from "../runFiles";
import type { Dossier } from "./dossier";
import { fact } from "./fact";

const BEGINS = ["returns sandbox id", "Ran pod sandbox"];
const ENDS = ["TearDown network for sandbox", "Stopped pod sandbox", "Removed pod sandbox", "RemovePodSandbox "];
const RANGE = "available in range set: ";
const MOST_SANDBOXES = 100_000;
/** Above the first share of the range the node is full, and below the second most addresses have no holder. */
const FULL = 0.9;
const LEAKING = 0.6;

/** Counts the sandboxes that the runtime had set up and not torn down, and sets them against the node's range. */
export async function addresses(dossier: Dossier): Promise<Fact[]> {
  const { index, name, time } = dossier;
  const query = { needles: [...BEGINS, ...ENDS, RANGE], files: filesOfNode(index, name), limit: MOST_SANDBOXES };
  const entries = (await index.readEntries(query)).entries.sort(compareMarks);
  const live = new Set<string>();
  let hasRuntimeLog = false;
  for (const { message, time: written } of entries) {
    const id = /\b[\da-f]{64}\b/.exec(message)?.[0];
    const begins = BEGINS.some((text) => message.includes(text));
    hasRuntimeLog ||= begins;
    if (id === undefined || (written ?? 0) > (time ?? Infinity)) continue;
    if (begins) live.add(id);
    else if (!message.includes(RANGE) && !/failed/.test(message)) live.delete(id);
  }
  if (!hasRuntimeLog) return [];

  await index.readPods({ nodes: [name] });
  const holders = [...live].filter(
    (value) => !index.identity.podsOf({ kind: "sandbox", value })[0]?.hostNetwork,
  ).length;
  const range = rangeIn(entries) ?? (await podRange(dossier));
  const when = time === null ? "at the end of its log" : `at ${clockTime(time)}`;
  const held = `${formatCount(holders, "pod")} held one ${when}`;
  if (!range) return fact("Pod addresses", [held], null);
  const share = holders / range.size;
  const verdict = !range.isExhausted
    ? null
    : share >= FULL
      ? "so the node is full"
      : share <= LEAKING && "so the others have leaked, or belong to pods that are older than the runtime's log";
  return fact("Pod addresses", [held, `of ${range.size} in ${range.text}`, verdict], range.at);
}

interface Range {
  text: string;
  size: number;
  at: Fact["at"];
  isExhausted: boolean;
}

/** host-local names the range that it ran out of. Its gateway has the first address of a subnet. */
function rangeIn(entries: readonly Entry[]): Range | null {
  const at = entries.find(({ message }) => message.includes(RANGE));
  const [, first, last] = /range set: (\d+(?:\.\d+){3})-(\d+(?:\.\d+){3})(?![\d.,])/.exec(at?.message ?? "") ?? [];
  if (!at || !first || !last) return null;
  const numberOf = (address: string): number =>
    address.split(".").reduce((total, part) => total * 256 + Number(part), 0);
  const size = numberOf(last) - numberOf(first) + (numberOf(first) % 4 === 1 ? 0 : 1);
  return { text: `${first}-${last}`, size, at, isExhausted: true };
}

async function podRange({ stored }: Dossier): Promise<Range | null> {
  const object = await stored();
  const text = textAt(object?.value, "spec", "podCIDR") ?? "";
  const bits = /^[\d.]+\/(\d+)$/.exec(text)?.[1];
  if (!object || bits === undefined) return null;
  // The network's own address, the gateway's and the broadcast address go to no pod.
  return {
    text,
    size: 2 ** (32 - Number(bits)) - 3,
    at: object.at(field(object.value, "spec", "podCIDR")),
    isExhausted: false,
  };
}
