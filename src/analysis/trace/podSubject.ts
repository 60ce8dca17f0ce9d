import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, isPodId, valuesOf } from "../entities";
import { podName } from "../wording";
import { holdsId, holdsName, idsOf, isDistinctive, needlesOfId } from "./spelling";
import { contentOf, type Subject } from "./subject";

/** One pod, or several that held one name. */
export function podSubject(index: RunIndex, pods: readonly Pod[]): Subject {
  const name = pods[0]?.name ?? null;
  const namesakes = name === null ? [] : [...index.identity.podsOf({ kind: "pod", value: name })];
  const ids = pods.flatMap(idsOf);
  const addresses = pods.flatMap((pod) => (pod.hostNetwork ? [] : pod.addresses));
  const words = [...(name === null ? [] : [name]), ...addresses];
  return {
    title: `pod ${[...new Set(pods.map(podName))].join(", ")}`,
    pods,
    followsIds: true,
    needles: [...new Set([...words, ...ids.flatMap(needlesOfId)])],
    isIn: (line) => words.some((word) => holdsName(line, word)) || ids.some((id) => holdsId(line, id)),
    claim(entry) {
      const text = contentOf(entry);
      const byId = pods.find((pod) => idsOf(pod).some((id) => holdsId(text, id)));
      if (byId) return { pod: byId };
      if (name !== null && holdsName(text, name)) {
        const meant = holdersMeant(index, entry, name, namesakes);
        const ours = meant.filter((pod) => pods.includes(pod));
        return ours.length === 0 ? null : { pod: meant.length === 1 ? (ours[0] ?? null) : null };
      }
      const byAddress = pods.find((pod) => isAboutAddress(index, entry, pod));
      return byAddress ? { pod: byAddress, weak: true } : null;
    },
  };
}

/** The pods of this name that an entry may mean, going by its ids, then its namespaces, its node and its time. */
function holdersMeant(index: RunIndex, entry: Entry, name: string, namesakes: Pod[]): Pod[] {
  const text = contentOf(entry);
  const byId = namesakes.filter((pod) => idsOf(pod).some((id) => holdsId(text, id)));
  if (byId.length > 0) return byId;

  const inNamespace = inNamespaceMeant(entry, name, namesakes);
  const writer = index.file(entry.file)?.node ?? null;
  const onNode = narrow(inNamespace, (pod) => entry.component === "kubelet" && pod.node === writer);
  return narrow(onNode, (pod) => index.identity.podsOf({ kind: "pod", value: podName(pod) }, entry.time).includes(pod));
}

function inNamespaceMeant(entry: Entry, name: string, namesakes: Pod[]): Pod[] {
  const text = contentOf(entry);
  const named = valuesOf(entitiesOf(entry), "pod");
  const spelled = namesakes.filter(({ namespace }) => {
    const spellings = [`${namespace}/${name}`, `${name}_${namespace}`, `${namespace}/pods/${name}`];
    return named.includes(`${namespace}/${name}`) || spellings.some((spelling) => holdsName(text, spelling));
  });
  if (spelled.length > 0) return spelled;
  if (named.some((value) => value.endsWith(`/${name}`))) return namesakes.filter(({ namespace }) => namespace === null);
  if (!named.includes(name) && !isDistinctive(name)) return [];
  return narrow(namesakes, ({ namespace }) => namespace !== null && holdsName(text, namespace));
}

/** Addresses are reused within seconds, so one counts only where nothing else could be meant. */
function isAboutAddress(index: RunIndex, entry: Entry, pod: Pod): boolean {
  const address = pod.addresses.find((candidate) => holdsName(entry.message, candidate));
  if (address === undefined || pod.hostNetwork || entry.time === null) return false;
  if (entitiesOf(entry).some((entity) => entity.kind === "pod" || isPodId(entity))) return false;
  const holders = index.identity.podsOf({ kind: "address", value: address }, entry.time);
  return holders.length === 1 && holders[0] === pod;
}

/** Those that pass, unless none does. */
function narrow(pods: Pod[], passes: (pod: Pod) => boolean): Pod[] {
  const passing = pods.length > 1 ? pods.filter(passes) : pods;
  return passing.length > 0 ? passing : pods;
}
