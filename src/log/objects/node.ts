import { conditionEntry, entryOf, known, type ObjectFacts, stampAt } from "./facts";
import { field, itemsAt, textAt, type Value } from "./value";

/** The conditions of the kubelet and of node-problem-detector that are bad when true. Others may mean either. */
const PROBLEM_CONDITION = /Pressure|Unavailable|OutOf|Problem|Deadlock|Read[Oo]nly|Corrupt|Frequent|Unhealthy/;
const CONTROL_PLANE_LABEL = /^node-role\.kubernetes\.io\/(control-?plane|master)$/;

export function readNode(node: Value, facts: ObjectFacts): void {
  const name = textAt(node, "metadata", "name");
  if (!name) return;
  const about = known(["node", name]);
  const conditions = itemsAt(node, "status", "conditions").flatMap((condition) => {
    const isReady = textAt(condition, "type") === "Ready";
    const bad = isReady ? textAt(condition, "status") !== "True" : isProblem(condition);
    return bad || isReady ? [conditionEntry(condition, { level: bad ? "warning" : "info", host: name, about })] : [];
  });

  const nameField = field(node, "metadata", "name");
  if (!conditions.some((entry) => entry.tellingLine === nameField?.line)) {
    const version = textAt(node, "status", "nodeInfo", "kubeletVersion");
    const message = version ? `Node: ${name} runs kubelet ${version}` : `Node: ${name}`;
    const stamp = stampAt(node, "metadata", "creationTimestamp");
    facts.entries.push(entryOf(node, nameField, { stamp, level: "info", host: name, message, about }));
  }
  for (const entry of conditions) facts.entries.push(entry);

  const labels = [...(field(node, "metadata", "labels")?.fields?.keys() ?? [])];
  facts.nodes.push({
    name,
    aliases: aliasesOf(node).filter((alias) => alias !== name),
    addresses: addressesOf(node, /IP$/),
    controlPlane: labels.some((label) => CONTROL_PLANE_LABEL.test(label)),
  });
}

function isProblem(condition: Value): boolean {
  return textAt(condition, "status") !== "False" && PROBLEM_CONDITION.test(textAt(condition, "type") ?? "");
}

function aliasesOf(node: Value): string[] {
  const providerId = textAt(node, "spec", "providerID");
  const aliases = [
    ...addressesOf(node, /^Hostname$|DNS$/),
    textAt(node, "metadata", "labels", "kubernetes.io/hostname"),
    textAt(node, "metadata", "annotations", "cluster.x-k8s.io/machine"),
    textAt(node, "metadata", "annotations", "machine.openshift.io/machine")?.split("/").at(-1),
    providerId,
    // kops names a node's folder for its instance. On Azure a provider id ends in a mere index.
    /\/([a-z][^/]*)$/.exec(providerId ?? "")?.[1],
  ];
  return [...new Set(aliases.flatMap((alias) => alias ?? []))];
}

function addressesOf(node: Value, types: RegExp): string[] {
  const addresses = itemsAt(node, "status", "addresses").filter((address) => types.test(textAt(address, "type") ?? ""));
  return [...new Set(addresses.flatMap((address) => textAt(address, "address") ?? []))];
}
