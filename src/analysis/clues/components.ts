import { baseName } from "../../model/places";
import type { Condition, Reach } from "../../model/signature";

/** What stops working, and for whom, when a component does. */
export interface Duties {
  reach: Reach;
  explains: Condition[];
}

/** Docker's log file goes by `docker`, and its lines in a journal by `dockerd`. */
const RUNTIMES = ["containerd", "crio", "dockerd", "docker"];
const RUNTIME: Duties = {
  reach: "node",
  explains: ["runtime-unavailable", "sandbox-failed", "container-not-started", "pod-not-stopping"],
};
const POD_NETWORK: Duties = { reach: "node", explains: ["network-not-ready", "sandbox-failed", "connection-failed"] };

const DUTIES = new Map<string, Duties>([
  ["kubelet", { reach: "node", explains: ["heartbeat-lost", "node-not-ready", "cluster-not-up"] }],
  ...RUNTIMES.map((name): [string, Duties] => [name, RUNTIME]),
  ["etcd", { reach: "cluster", explains: ["etcd-unavailable", "api-failed", "cluster-not-up"] }],
  [
    "kube-apiserver",
    { reach: "cluster", explains: ["api-unreachable", "api-failed", "leader-lost", "cluster-not-up"] },
  ],
  ["kube-scheduler", { reach: "cluster", explains: ["pod-unscheduled", "cluster-not-up"] }],
  ["kube-controller-manager", { reach: "cluster", explains: ["wait-timed-out", "cluster-not-up"] }],
  ["coredns", { reach: "cluster", explains: ["dns-failed"] }],
  ["kube-proxy", { reach: "node", explains: ["connection-failed", "webhook-failed"] }],
  ...["kindnet", "calico-node", "cilium", "aws-node", "kube-flannel"].map((name): [string, Duties] => [
    name,
    POD_NETWORK,
  ]),
]);

export function isRuntime(component: string | null | undefined): boolean {
  return RUNTIMES.includes(component ?? "");
}

/** It runs on every node, and knows only that node's pods. */
export function isNodeDaemon(component: string | null): boolean {
  return component === "kubelet" || component === "kernel" || isRuntime(component);
}

export function dutiesOf(component: string | null): Duties | undefined {
  return component === null ? undefined : DUTIES.get(component);
}

/**
 * The component that a system pod or an image runs: `kube-apiserver-node-1` and `x/kube-apiserver-amd64:v1` give one.
 */
export function componentRunBy(podOrImage: string): string | undefined {
  const name = baseName(podOrImage);
  // Pods and images named after Docker are registries and build tools, never the node's runtime.
  return [...DUTIES.keys()].find(
    (component) =>
      component !== "docker" && name.startsWith(component) && /^($|[-:@])/.test(name.slice(component.length)),
  );
}
