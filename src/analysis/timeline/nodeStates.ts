import type { TimeWindow } from "../../model/entry";
import { formatDuration } from "../../model/format";
import type { Condition } from "../../model/signature";
import type { Item } from "../../model/timeline";
import { CLOCK_SLACK_MS, type Clue, inOrderOfTime, isTrouble, signatureTitle } from "../clues/clue";

const STATES: Partial<Record<Condition, Pick<Item, "kind" | "label">>> = {
  "node-not-ready": { kind: "outage", label: "NotReady" },
  "heartbeat-lost": { kind: "outage", label: "No heartbeat" },
  "node-removed": { kind: "removal", label: "Drained or removed" },
};

export function isNodeState(clue: Clue): boolean {
  return clue.shows !== null && clue.shows in STATES && isTrouble(clue);
}

/** One bar for each time that a node was down, however many components said so. `clues` are all about that node. */
export function nodeStates(clues: readonly Clue[], extent: TimeWindow): Item[] {
  const bars: Item[] = [];
  for (const clue of clues.filter(isNodeState).sort(inOrderOfTime)) {
    const { file, line, time: from } = clue.mark;
    const state = clue.shows === null ? undefined : STATES[clue.shows];
    if (from === null || !state) continue;
    const { to, detail } = endOf(clue, from, clues, extent);
    const { label } = state;
    const open = bars.findLast((bar) => bar.kind === state.kind && from <= bar.to + slackOf(bar));
    if (!open) bars.push({ kind: state.kind, label, detail, file, line, from, to, count: 1 });
    else if (to > open.to) Object.assign(open, { to, detail });
    if (open?.kind === "outage" && !open.label.includes(label)) open.label += `, ${label}`;
  }
  return bars;
}

/** The first time after `from` at which one of `others` ends the clue. */
export function recoveryOf({ signature }: Clue, from: number, others: readonly Clue[]): number | undefined {
  const times = others
    .filter((other) => other.signature && signature?.endedBy.includes(other.signature.id))
    .flatMap(({ mark, until }) => [mark.time ?? -Infinity, until ?? -Infinity])
    .filter((time) => time > from);
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}

function endOf(clue: Clue, from: number, all: readonly Clue[], extent: TimeWindow): { to: number; detail: string } {
  const lastSeen = clue.until ?? from;
  if (!clue.signature?.endedBy.length) return { to: lastSeen, detail: signatureTitle(clue) ?? "" };
  const recovery = recoveryOf(clue, from, all);
  if (recovery === undefined) return { to: Math.max(lastSeen, extent.to), detail: "No recovery is logged." };
  return { to: recovery, detail: `The node is back after ${formatDuration(recovery - from)}.` };
}

/** Several components report one removal, some seconds apart. An outage after a recovery is a new one. */
function slackOf({ kind }: Item): number {
  return kind === "removal" ? CLOCK_SLACK_MS : 0;
}
