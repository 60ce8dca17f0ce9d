import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import { baseName } from "../../model/places";
import type { Signature } from "../../model/signature";
import { isSystemNamespace } from "../entities";

export const CONTROLLERS = "kube-controller-manager";
const RUNTIMES = ["containerd", "crio", "dockerd", "docker"];
const CLUSTERS_UNIT =
  /kube|etcd|docker|network|\b(?:k[03]s|rke2?|kops|nodeup|containerd?|cri-?o?|cloud-(?:init|final)|machine-config|ovs(?:db)?)\b/;

export function isRuntime(component: string | null | undefined): boolean {
  return RUNTIMES.includes(component ?? "");
}

/** It runs on every node, and knows only that node's pods. */
export function isNodeDaemon(component: string | null): boolean {
  return component === "kubelet" || component === "kernel" || isRuntime(component);
}

/** A machine has many units that fail and that no cluster needs. */
export function isClustersUnit(unit: string): boolean {
  return CLUSTERS_UNIT.test(unit);
}

/** What stops working, and for whom, when a component does. */
export function dutiesOf(index: RunIndex, component: string | null): Signature | undefined {
  return dutiesByComponent(index).get(component ?? "");
}

/** The conditions and signatures by which others miss a component. */
export function signsOfAbsence(index: RunIndex, component: string | null): string[] {
  const duties = dutiesOf(index, component)?.explains ?? [];
  return duties.filter((duty, place) => place === 0 || index.catalogue.get(duty)?.shows === "connection-failed");
}

/**
 * The component that a system pod or an image runs: `kube-apiserver-node-1` and `x/kube-apiserver-amd64:v1` give one.
 */
export function componentRunBy(index: RunIndex, podOrImage: string): string | undefined {
  const name = baseName(podOrImage);
  // Pods and images named after Docker are registries and build tools, never the node's runtime.
  return [...dutiesByComponent(index).keys()].find(
    (component) =>
      component !== "docker" && name.startsWith(component) && /^($|[-:@])/.test(name.slice(component.length)),
  );
}

/** A test's pod may be named after a component too. */
export function componentOfPod(index: RunIndex, pod: Pod | undefined): string | undefined {
  return pod?.name && isSystemNamespace(pod.namespace) ? componentRunBy(index, pod.name) : undefined;
}

const dutiesByComponent = memoize((index: RunIndex): Map<string, Signature> => {
  const inferred = index.catalogue.signatures.filter(({ patterns }) => patterns.length === 0);
  return new Map(inferred.flatMap((duties) => duties.components.map((component) => [component, duties])));
});
