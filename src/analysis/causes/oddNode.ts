import type { RunIndex } from "../../indexing/runIndex";
import { baseName } from "../../model/places";
import { flagsAt, type Stated } from "../clues/flags";
import { evidenceAt } from "../place";
import { topicOf } from "../ranking/topic";
import { filesOfNode, streamsOn } from "../runFiles";
import { placeOfFailure } from "./failurePlace";
import type { UnassignedCause } from "./finding";
import { likeliestNode, type Scope } from "./scope";
import { fillFinding } from "./title";

interface Source {
  fileOn: (index: RunIndex, node: string) => string | undefined;
  read: (index: RunIndex, file: string, time: number) => Promise<Stated[]>;
}

const MAX_PEERS = 4;
/** A node that differs in more is of another kind, and no one difference stands out. */
const MOST_DIFFERENCES = 3;
/** Names, addresses and paths differ by design. */
const QUANTITY = /^(?:true|false|(?:\d+[a-zA-Z]{0,2})+)$/;
/** A larger number is a size that follows the node's memory, or a counter. What only logs loses no packet. */
const NETWORK_SWITCH = /^(?!.*[._]log_)(net\.ipv[46]\.\S+) = (\d)$/;
/** kOps saves `sysctl -a` as `sysctls`. */
const SYSCTL_DUMP = /^sysctls?(?:\.|$)/;

const FLAGS: Source = {
  fileOn: (index, node) => streamsOn(index, node).find(({ component }) => component === "kubelet")?.files[0],
  read: async (index, file, time) => (await flagsAt(index, file, time)).filter(({ value }) => QUANTITY.test(value)),
};

const SYSCTLS: Source = {
  fileOn: (index, node) => filesOfNode(index, node).find((file) => SYSCTL_DUMP.test(baseName(file))),
  read: async (index, file) =>
    (await index.readEntries({ needles: ["net.ipv"], files: [file] })).entries.flatMap((entry) => {
      const [, name, value = ""] = NETWORK_SWITCH.exec(entry.message) ?? [];
      return name ? { name, value, entry } : [];
    }),
};

/**
 * A setting in which the test's node differs from the other workers: a flag of kubelet, or for a lost connection a
 * switch of the kernel's network. Nothing shows that it mattered, so this is a lead and never a verdict.
 */
export async function oddNodeCause(index: RunIndex, scope: Scope): Promise<UnassignedCause | undefined> {
  const node = likeliestNode(scope);
  const workers = index.identity.nodes().flatMap(({ name, controlPlane }) => (controlPlane ? [] : name));
  if (node === null || !scope.podsRan || !workers.includes(node)) return undefined;
  const { fileOn, read } = scope.conditions.has("connection-failed") ? SYSCTLS : FLAGS;
  const file = fileOn(index, node);
  if (!file) return undefined;
  const peers = workers.flatMap((name) => (name !== node && fileOn(index, name)) || []).slice(0, MAX_PEERS);
  const [own = [], ...all] = await Promise.all([file, ...peers].map((one) => read(index, one, scope.window.to)));
  const others = all.flat();
  const differences = own.flatMap((odd) => {
    const [usual, ...more] = others.filter(({ name }) => name === odd.name);
    return usual && usual.value !== odd.value && more.every(({ value }) => value === usual.value) ? { odd, usual } : [];
  });
  // A wrong value has a reason of its own, unless the setting is about what the test checks.
  const isTopical = ({ name }: Stated): boolean => [...topicOf(name)].some((stem) => scope.topic.has(stem));
  const leads = differences.filter(({ odd }) => !scope.isAssertion || isTopical(odd));
  const [first] = leads;
  if (!first || differences.length > MOST_DIFFERENCES) return undefined;

  const settings = leads.map(({ odd }) => `${odd.name.replace(/^net\.ipv4\.(?:conf\.)?/, "")}=${odd.value}`);
  return {
    title: fillFinding("The test's node has {settings}, unlike other workers", { settings: settings.join(" and ") }),
    signature: null,
    confidence: "low",
    node,
    pod: null,
    owner: null,
    evidence: [
      ...leads.map(({ odd, usual }) =>
        evidenceAt(index, odd.entry, null, `On ${node}, where other workers have ${usual.value}`),
      ),
      evidenceAt(index, first.usual.entry, null, `The same setting on ${first.usual.entry.node}`),
      placeOfFailure(index, scope),
    ],
    next: "No line ties this setting to the failure. See whether the test passes on another node.",
  };
}
