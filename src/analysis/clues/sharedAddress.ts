import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";
import { lifeEntries } from "../lifecycle/podEntries";
import { podSteps } from "../lifecycle/steps";
import { byTime } from "../place";
import { podName } from "../wording";
import type { Clue } from "./clue";
import { inferredClue } from "./inferred";

/** Two of these pods that have one address, though neither has begun to end by a given time. */
export function sharedAddress(index: RunIndex, pods: readonly Pod[], by: number): Clue[] {
  const hasEnded = (pod: Pod): boolean =>
    podSteps(index, pod).some(({ name, start }) => (name === "exit" || name === "stop") && (start.time ?? 0) < by);
  const holders = pods
    .flatMap((pod) => {
      const [address] = pod.addresses;
      const mark = address && lifeEntries(pod).find(({ message }) => message.includes(`"${address}"`));
      return mark && !hasEnded(pod) ? [{ pod, address, mark }] : [];
    })
    .sort((a, b) => byTime(a.mark, b.mark));
  return holders.flatMap(({ pod, address, mark }, place) => {
    const first = holders.slice(0, place).find((other) => other.address === address);
    if (!first) return [];
    return inferredClue(index, "address-given-twice", {
      mark,
      until: by,
      node: pod.node,
      component: "kubelet",
      pods: [pod, first.pod],
      fields: { address },
      support: [{ mark: first.mark, why: `${podName(first.pod)} has this address first, and keeps running` }],
    });
  });
}
