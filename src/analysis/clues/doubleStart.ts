import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { lifeEntries } from "../lifecycle/podEntries";
import { filesOfNode } from "../runFiles";
import type { Clue } from "./clue";
import { componentRunBy } from "./components";
import { inferredClue } from "./inferred";

const CREATED = /(?:\{Name:|name:\\?")([\w.-]+).*returns container id \\?"([0-9a-f]{64})/;
const GONE =
  /shim disconnected|exit event|TaskExit|ContainerDied|container finished|StopContainer|Killing container|RemoveContainer|" failed/;
/** kubelet needs longer than this to see a container start, see it die, and create the next. */
const AT_ONCE_MS = 2000;
const EVENTED_PLEG = ["Evented PLEG", "EventedPLEG:true", "EventedPLEG=true", '"EventedPLEG":true'];

/** A container that kubelet starts again while its first copy still runs. The second copy then dies of the first. */
export async function doubleStart(index: RunIndex, pod: Pod, by: number): Promise<Clue[]> {
  const entries = pod.containers.length > 1 ? lifeEntries(pod) : await creationsByName(index, pod);
  const endOf = (id: string): Entry | undefined =>
    entries.find(({ message }) => message.includes(id) && GONE.test(message));
  const running = new Map<string, { id: string; entry: Entry }>();
  for (const entry of entries) {
    const [, name, id] = CREATED.exec(entry.message) ?? [];
    if (!name || !id || (entry.time ?? 0) > by) continue;
    const first = running.get(name);
    // That the first copy's end is not logged proves nothing, unless the second's is, or a restart had no time to
    // happen.
    const isAtOnce = (entry.time ?? 0) - (first?.entry.time ?? -Infinity) < AT_ONCE_MS;
    const overlapsUntil = endOf(id)?.time ?? (isAtOnce ? (entry.time ?? 0) + AT_ONCE_MS : Infinity);
    if (first && overlapsUntil < (endOf(first.id)?.time ?? Infinity))
      return startedTwice(index, pod, name, [first.entry, entry], by);
    running.set(name, { id, entry });
  }
  return [];
}

/** Where the log no longer ties a static pod to its sandbox, its container is still known by the component's name. */
async function creationsByName(index: RunIndex, { name, node }: Pod): Promise<Entry[]> {
  const component = componentRunBy(index, name ?? "");
  // Replicas of any other pod may share a node, and their containers a name.
  if (!component || name !== `${component}-${node}`) return [];
  const needles = [`{Name:${component},`, `name:\\"${component}\\"`];
  return (await index.readEntries({ needles, files: filesOfNode(index, node) })).entries;
}

async function startedTwice(
  index: RunIndex,
  pod: Pod,
  container: string,
  [first, second]: [Entry, Entry],
  by: number,
): Promise<Clue[]> {
  const { entries: gates } = await index.readEntries({ needles: EVENTED_PLEG, files: filesOfNode(index, pod.node) });
  const why = "EventedPLEG is on, which changes how kubelet learns that a container runs";
  return inferredClue(index, "container-started-twice", {
    mark: second,
    until: by,
    node: pod.node,
    component: "kubelet",
    pods: [pod],
    fields: { container, gate: gates.length > 0 ? "EventedPLEG" : "" },
    support: [
      ...gates.slice(0, 1).map((mark) => ({ mark, why })),
      { mark: first, why: "The first copy, which never exits" },
    ],
  });
}
