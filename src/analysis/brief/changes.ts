import type { RunIndex } from "../../indexing/runIndex";
import { parseLine } from "../../log/line";
import { isWrite, requestIn, succeeded } from "../../log/requests";
import { templateOf } from "../../log/template";
import { groupBy } from "../../model/collections";
import { isProblem } from "../../model/levels";
import type { TraceEntry } from "../../model/trace";
import { gistOf } from "./gist";

/** The first of some entries that say the same. */
export interface Repeated {
  first: TraceEntry;
  last: TraceEntry;
  count: number;
}

/** What goes first when there is not room for all. */
const RANK = { trouble: 0, change: 1, routine: 2 } as const;
const MOST_CHANGES = 40;
/** A subject with fewer changes than this is told by its routine entries too. */
const FEWEST_ROWS = 10;

/** An event, as a dump, its writer's log and the e2e framework each spell it. */
const EVENT = /^"Event occurred"|\bevent for \S+: \{|^Event\(|^"Recording event message/;
const STATE_CHANGE = new RegExp(
  [
    String.raw`^\s*STEP: |\[FAILED\]`,
    String.raw`SyncLoop \(?(?:ADD|DELETE|REMOVE)|SyncLoop \(probe\)`,
    String.raw`oldPhase="(\w+)" phase="(?!\1")`,
    "Successfully bound pod|All volumes are attached",
    String.raw`^"?(?:RunPodSandbox|StopPodSandbox|RemovePodSandbox|PullImage|StartContainer|StopContainer) `,
    "Killing container|container finished|Container exited|Pod is marked for|Pod has been deleted|fully terminated",
    "Node became|[Nn]ode is (?:healthy|NotReady|unresponsive)|registered node|ReadyCondition for node transitioned",
    "(?:Adding|Added|Removing|Removed) [Tt]aint|Updating node status|Deleting (?:pod|node)",
  ].join("|"),
);

/** About 40 of a trace's entries, in its order: trouble, then other changes of state. Repeats count as one. */
export function changesAmong(index: RunIndex, entries: readonly TraceEntry[], limit = MOST_CHANGES): Repeated[] {
  const judged = entries.map((entry, position) => ({ entry, position, ...judge(index, entry) }));
  const kinds = [...groupBy(judged, ({ entry, kind }) => `${entry.uid} ${kind}`).values()].flatMap((alike) => {
    // The copies of one event are not repeats of it, so only those of one file are counted.
    const [copies = []] = [...groupBy(alike, ({ entry }) => entry.file).values()].sort(
      (a, b) => b.length - a.length || Number(isPrecise(b[0]?.entry)) - Number(isPrecise(a[0]?.entry)),
    );
    const [first, last] = [copies[0], copies.at(-1)];
    return first && last ? [{ ...first, first: first.entry, last: last.entry, count: copies.length }] : [];
  });
  const chosen: typeof kinds = [];
  for (const rank of Object.values(RANK)) {
    const room = Math.min(limit, rank === RANK.routine ? FEWEST_ROWS : MOST_CHANGES) - chosen.length;
    chosen.push(
      ...bothEnds(
        kinds.filter((kind) => kind.rank === rank),
        room,
      ),
    );
  }
  return chosen.sort((a, b) => a.position - b.position);
}

/** What an entry has in common with its repeats, and how much it tells. */
function judge(index: RunIndex, { file, text, summary, level, source }: TraceEntry): { kind: string; rank: number } {
  const message = summary ?? parseLine(text).message;
  const signature = index.catalogue.match(message, index.file(file)?.component ?? null)?.signature;
  const role = signature?.role;
  const isTrouble = role !== "noise" && (isProblem(level) || role === "cause" || role === "symptom");
  const rankIf = (isChange: boolean): number => (isTrouble ? RANK.trouble : isChange ? RANK.change : RANK.routine);

  if (summary !== null || EVENT.test(message)) return { kind: templateOf(gistOf(message)), rank: rankIf(true) };
  const request = requestIn(message);
  if (request) {
    const kind = [
      request.client,
      request.part,
      request.verb,
      request.kind,
      request.subresource,
      succeeded(request),
    ].join();
    return { kind, rank: rankIf(isWrite(request) && request.kind !== "event") };
  }
  // One fault is logged by every layer that it passes through, in nearly the same words.
  const kind = `${source} ${(isTrouble && signature?.id) || templateOf(message)}`;
  return { kind, rank: rankIf(role === "context" || STATE_CHANGE.test(message)) };
}

/** An event's own record has whole seconds, which would put it before the log lines that led to it. */
function isPrecise(entry: TraceEntry | undefined): boolean {
  return entry?.time?.endsWith(".000Z") === false;
}

/** How a story began and how it ended say more than its middle. */
function bothEnds<Item>(items: Item[], room: number): Item[] {
  if (items.length <= room) return items;
  const tail = Math.floor(Math.max(0, room) / 2);
  return [...items.slice(0, Math.max(0, room - tail)), ...items.slice(items.length - tail)];
}
