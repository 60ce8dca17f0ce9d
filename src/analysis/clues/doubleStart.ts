import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { lifeEntries } from "../lifecycle/podEntries";
import { filesOfNode } from "../runFiles";
import { type Clue, inferredClue } from "./clue";

const CREATED = /(?:\{Name:|name:\\?")([\w.-]+).*returns container id \\?"([0-9a-f]{64})/;
const GONE =
  /shim disconnected|exit event|TaskExit|ContainerDied|container finished|StopContainer|Killing container|RemoveContainer|" failed/;
const EVENTED_PLEG = ["Evented PLEG", "EventedPLEG:true", "EventedPLEG=true", '"EventedPLEG":true'];

/** A container that kubelet starts again while its first copy still runs. The second copy then dies of the first. */
export function doubleStart(index: RunIndex, pod: Pod, by: number): Clue[] {
  const entries = lifeEntries(pod, index);
  const endOf = (id: string): Entry | undefined =>
    entries.find(({ message }) => message.includes(id) && GONE.test(message));
  const running = new Map<string, { id: string; entry: Entry }>();
  for (const entry of entries) {
    const [, name, id] = CREATED.exec(entry.message) ?? [];
    if (!name || !id || (entry.time ?? 0) > by) continue;
    const first = running.get(name);
    // The first copy's end proves nothing by its absence unless these logs show the second's.
    const secondEnd = endOf(id)?.time ?? Infinity;
    if (first && secondEnd < (endOf(first.id)?.time ?? Infinity))
      return [startedTwice(index, pod, name, first.entry, entry, by)];
    running.set(name, { id, entry });
  }
  return [];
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
