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
export function doubleStart(index: RunIndex, pod: Pod, by: number): Clue[] {
  const entries = pod.containers.length > 1 ? lifeEntries(pod, index) : creationsByName(index, pod);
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
      return [startedTwice(index, pod, name, first.entry, entry, by)];
    running.set(name, { id, entry });
  }
  return [];
}

/** Where the log no longer ties a static pod to its sandbox, its container is still known by the component's name. */
function creationsByName(index: RunIndex, { name, node }: Pod): Entry[] {
  const component = componentRunBy(name ?? "");
  if (!component) return [];
  return [
    ...index.find({ needles: [`{Name:${component},`, `name:\\"${component}\\"`], files: filesOfNode(index, node) }),
  ];
}

function startedTwice(index: RunIndex, pod: Pod, container: string, first: Entry, second: Entry, by: number): Clue {
  const [gate] = index.find({ needles: EVENTED_PLEG, files: filesOfNode(index, pod.node) });
  return inferredClue({
    mark: second,
    until: by,
    node: pod.node,
    component: "kubelet",
    pods: [pod],
    fields: { container },
    support: [
      ...(gate
        ? [{ mark: gate, why: "EventedPLEG is on, which changes how kubelet learns that a container runs" }]
        : []),
      { mark: first, why: "The first copy, which never exits" },
    ],
    signature: {
      id: "container-started-twice",
      title: "A second copy of the container is created while the first still runs",
      finding: `kubelet[ on {node}] started {container} twice${gate ? ", with EventedPLEG on" : ""}`,
      reach: "pod",
      explains: ["port-in-use", "container-died"],
      owner: "product",
      next: "Compare kubelet's feature gates with a passing run's.",
    },
  });
}
