// kube-proxy and the API server start without complaint on flags that do not fit their node, and then misdirect traffic.
import { BlockList, isIPv4 } from "node:net";
import type { RunIndex } from "../../indexing/runIndex";
import type { ClusterNode } from "../../model/identity";
import { hostOf, valuesOf } from "../entities";
import type { Focus } from "../ranking/focus";
import { controlPlaneNodes } from "../runFiles";
import type { Clue } from "./clue";
import { flagsOn, type Stated } from "./flags";
import { inferredClue } from "./inferred";

const MAX_NODES = 3;
const RANGE = /(\d+(?:\.\d+){3})\/(\d|[12]\d|3[0-2])\b/g;
/** The default range, just above which the ports of clients begin. */
const NODE_PORTS = { from: 30_000, to: 32_767 };

/** For a test that could not connect, the flags of kube-proxy on its nodes that contradict the node. */
export async function unfitProxyFlags(index: RunIndex, { nodes, window, attempt }: Focus): Promise<Clue[]> {
  const dialled = valuesOf(attempt?.named ?? [], "address").filter((address) => {
    const port = Number(address.split(":")[1]);
    return port >= NODE_PORTS.from && port <= NODE_PORTS.to;
  });
  const clues: Clue[] = [];
  for (const node of [...nodes.keys()].slice(0, MAX_NODES).flatMap((name) => index.identity.node(name) ?? [])) {
    const flags = await flagsOn(index, node.name, "kube-proxy", window.to);
    // A configuration file overrides every flag but the node's name.
    const hasFile = flags.some(({ name, value }) => name === "--config" && value !== "");
    for (const flag of flags) {
      const why = misfitOf(index, node, flag, hasFile ? [] : dialled.map(hostOf));
      if (why === undefined) continue;
      const facts = { mark: flag.entry, until: window.to, node: node.name, component: "kube-proxy" };
      clues.push(...inferredClue(index, "proxy-flag-unfit", { ...facts, fields: { flag: flag.name, why } }));
    }
  }
  return clues;
}

/** Pods reach the API server at the address that it advertises. One in another network may be a cloud's public one. */
export async function unfitAdvertisement(index: RunIndex, { window }: Focus): Promise<Clue[]> {
  const [name, another] = controlPlaneNodes(index);
  const node = name === undefined || another !== undefined ? undefined : index.identity.node(name);
  const flags = node ? await flagsOn(index, node.name, "kube-apiserver", window.to) : [];
  const flag = flags.find((one) => one.name === "--advertise-address");
  if (!node || !flag || node.addresses.includes(flag.value)) return [];
  const networkOf = (address: string): string => address.replace(/\d+$/, "");
  if (!isIPv4(flag.value) || !node.addresses.map(networkOf).includes(networkOf(flag.value))) return [];
  const facts = { mark: flag.entry, until: window.to, node: node.name, component: "kube-apiserver" };
  return inferredClue(index, "advertised-address-unfit", { ...facts, fields: { address: flag.value } });
}

function misfitOf(index: RunIndex, node: ClusterNode, { name, value }: Stated, dialled: string[]): string | undefined {
  if (name === "--hostname-override")
    return (index.identity.node(value) ?? node).name === node.name ? undefined : "names another node";
  if (name !== "--nodeport-addresses") return undefined;
  const ranges = [...value.matchAll(RANGE)];
  const served = new BlockList();
  for (const [, network = "", bits] of ranges) if (isIPv4(network)) served.addSubnet(network, Number(bits));
  const unserved = dialled.find((host) => isIPv4(host) && node.addresses.includes(host) && !served.check(host));
  return ranges.length > 0 && unserved !== undefined ? `leaves out ${unserved}` : undefined;
}
