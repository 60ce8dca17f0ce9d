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

type Source = (index: RunIndex, node: string, time: number) => Promise<Stated[]>;

interface Difference {
  odd: Stated;
  usual: Stated;
}

/** A node that differs in more is of another kind, and no one difference stands out. */
const MOST_DIFFERENCES = 3;
/** Names, addresses and paths differ by design. */
const QUANTITY = /^(?:true|false|\d[\da-zA-Z]{0,11})$/;
/** A larger number is a size that follows the node's memory, or a counter. */
const NETWORK_SWITCH = /^(net\.ipv[46]\.\S+) = (\d)$/;
const ONLY_LOGS = /^--(?:v$|log)|[._]log_/;
/** kOps saves `sysctl -a` as `sysctls`. */
const SYSCTL_DUMP = /^sysctls?(?:\.|$)/;

const FLAGS: Source = async (index, node, time) => {
  const [file] = streamsOn(index, node).find(({ component }) => component === "kubelet")?.files ?? [];
  const flags = file ? await flagsAt(index, file, time) : [];
  return flags.filter(({ name, value }) => QUANTITY.test(value) && !ONLY_LOGS.test(name));
};

const SYSCTLS: Source = async (index, node) => {
  const files = filesOfNode(index, node).filter((file) => SYSCTL_DUMP.test(baseName(file)));
  return (await index.readEntries({ needles: ["net.ipv"], files })).entries.flatMap((entry) => {
    const [, name, value = ""] = NETWORK_SWITCH.exec(entry.message) ?? [];
    return name && !ONLY_LOGS.test(name) ? { name, value, entry } : [];
  });
};

/**
 * A setting in which the test's node differs from the other workers: a flag of kubelet, or for a lost connection a
 * switch of the kernel's network. Nothing shows that it mattered, so this is a lead and never a verdict.
 */
export async function oddNodeCause(index: RunIndex, scope: Scope): Promise<UnassignedCause | undefined> {
  const node = likeliestNode(scope);
  const workers = index.identity.nodes().flatMap(({ name, controlPlane }) => (controlPlane ? [] : name));
  if (node === null || !scope.podsRan || !workers.includes(node)) return undefined;
  const source = scope.conditions.has("connection-failed") ? SYSCTLS : FLAGS;
  const read = (name: string): Promise<Stated[]> => source(index, name, scope.window.to);
  const differences = await differencesOf(
    await read(node),
    workers.filter((name) => name !== node),
    read,
  );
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

/** The settings on which all the peers that state them agree. Most often the first peer leaves none. */
async function differencesOf(
  own: readonly Stated[],
  peers: readonly string[],
  read: (node: string) => Promise<Stated[]>,
): Promise<Difference[]> {
  let differences: Difference[] | undefined;
  for (const peer of own.length > 0 ? peers : []) {
    const theirs = new Map((await read(peer)).map((stated) => [stated.name, stated]));
    if (theirs.size === 0) continue;
    differences ??= own.flatMap((odd) => {
      const usual = theirs.get(odd.name);
      return usual && usual.value !== odd.value ? { odd, usual } : [];
    });
    differences = differences.filter(({ usual }) => (theirs.get(usual.name) ?? usual).value === usual.value);
    if (differences.length === 0) break;
  }
  return differences ?? [];
}
