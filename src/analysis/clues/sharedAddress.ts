import type { RunIndex } from "../../indexing/runIndex";
import { entitiesIn } from "../../log/entities";
import type { Pod } from "../../model/identity";
import { hostOf, valuesOf } from "../entities";
import { lifeEntries } from "../lifecycle/podEntries";
import { byTime } from "../place";
import type { Focus } from "../ranking/focus";
import { podName } from "../wording";
import type { Clue } from "./clue";
import { inferredClue } from "./inferred";

/** After any of these, in whichever log the run has, a pod's address may be given out again. */
const ENDING =
  /SyncLoop \(?(?:DELETE|REMOVE)|ContainerDied|container finished|Stop(?:Container|PodSandbox)|TearDown network|exit event|shim disconnected|Killing|Completed/;

/** Two of these pods that have the address which a failure names, though neither has begun to end. */
export function sharedAddress(index: RunIndex, pods: readonly Pod[], { window, words }: Focus): Clue[] {
  const hasEnded = (pod: Pod): boolean =>
    lifeEntries(pod).some(({ message, time }) => (time ?? 0) < window.to && ENDING.test(message));
  const named = valuesOf(entitiesIn(words), "address").map(hostOf);
  const holders = pods
    .flatMap((pod) => {
      const address = pod.addresses.find((one) => named.includes(one));
      const mark = address && lifeEntries(pod).find(({ message }) => message.includes(`"${address}"`));
      return mark && !hasEnded(pod) ? [{ pod, address, mark }] : [];
    })
    .sort((a, b) => byTime(a.mark, b.mark));
  return holders.flatMap(({ pod, address, mark }, place) => {
    const first = holders.slice(0, place).find((other) => other.address === address);
    if (!first) return [];
    return inferredClue(index, "address-given-twice", {
      mark,
      until: window.to,
      node: pod.node,
      component: "kubelet",
      pods: [pod, first.pod],
      fields: { address },
      support: [{ mark: first.mark, why: `${podName(first.pod)} has this address first, and keeps running` }],
    });
  });
}
