import type { RunFile } from "../../model/run";
import { mayBeNodeName } from "./names";

type PodOfFile = NonNullable<RunFile["pod"]>;

const NS = "(?<namespace>[a-z0-9-]+)";
const POD = "(?<name>[a-z0-9.-]+)";
const CONTAINER = "(?<container>[a-z0-9-]+)";

/** Where each tool puts a container's log. The paths have lost their rotation and `.gz`. */
const CONTAINER_LOGS = [
  // The kubelet's /var/log/pods and /var/log/containers, as kind and node e2e copy them.
  `${NS}_${POD}_(?<uid>[0-9a-f-]{32,36})/${CONTAINER}/\\d+\\.log`,
  `${POD}_${NS}_${CONTAINER}-(?<containerId>[0-9a-f]{64})\\.log`,
  // OpenShift's gather-extra and must-gather.
  `pods/${NS}_${POD}_${CONTAINER}(_previous)?\\.log`,
  `namespaces/${NS}/pods/${POD}/${CONTAINER}/[^/]+/logs/(rotated/)?[^/]+\\.log`,
  // kops, and kubectl cluster-info dump.
  `cluster-info/${NS}/${POD}/${CONTAINER}(\\.previous)?\\.log`,
  `(cluster-info[^/]*/|(?=kube-system/))${NS}/${POD}/logs\\.txt`,
  // Cluster API.
  `clusters/[^/]+/logs/${NS}/[^/]+/${POD}/${CONTAINER}\\.log`,
  // Sonobuoy.
  `podlogs/${NS}/${POD}/logs/${CONTAINER}\\.txt`,
  // Rancher's bundles join namespace and pod with a dash, so only a well-known namespace can be told from the pod.
  `podlogs/(?<namespace>kube-system)-(?<name>[a-z0-9.-]+?)(-previous)?`,
].map((pattern) => new RegExp(`(?:^|/)${pattern}$`));

/** Kubernetes makes its random suffixes from consonants and the digits 2 and 4 to 9. */
const RANDOM = "[b-df-hj-np-tv-xz24-9]";
/** Logs saved under their pod's name. Five consonants may be chance, so a hash or a restart count must back them. */
const NAMED_FOR_POD = [
  `(?<name>[a-z0-9-]+?-[b-df4-9]{8,10}-${RANDOM}{5})([-_.]${CONTAINER}?)??(-\\d{1,3})?`,
  `(?<name>[a-z0-9-]+-${RANDOM}{5})[-_]${CONTAINER}-\\d{1,3}`,
].map((pattern) => new RegExp(`^${pattern}\\.(log|txt)$`));

const STATIC_POD =
  /^(?:openshift-)?(etcd(?:-manager-(?:main|events))?|kube-(?:apiserver|controller-manager|scheduler))-(.+)$/;
const NOT_A_HOST = /^(operator|guard|quorum|events|server|backup)\b/;
const GENERATED_SUFFIX = new RegExp(`(-${RANDOM}{6,10})?-${RANDOM}{5}$|-\\d+$`);
const REPLICA_SUFFIX = /(^|-)[b-df4-9]{8,10}-[a-z0-9]{5}$/;
const GENERIC_CONTAINERS = new Set([
  "manager",
  "controller",
  "operator",
  "main",
  "app",
  "server",
  "agent",
  "container",
  "c",
]);

export function podOfPath(path: string): PodOfFile | null {
  return firstPod(CONTAINER_LOGS, path);
}

/** The pod that a file outside any known layout is named for, as in `web-7d764666f9-4vfmb.log`. */
export function podOfName(fileName: string): PodOfFile | null {
  return firstPod(NAMED_FOR_POD, fileName);
}

/** A container's name, or its workload's where the container is just called `manager` or the like. */
export function componentOfPod(pod: PodOfFile): string {
  if (pod.container && !GENERIC_CONTAINERS.has(pod.container)) return pod.container;
  return staticPod(pod)?.component ?? pod.name.replace(GENERATED_SUFFIX, "");
}

/** The kubelet names a static pod `<name>-<node>`. */
export function staticPod(pod: PodOfFile): { component: string; node: string } | null {
  if (!/^(kube-system$|openshift-)/.test(pod.namespace ?? "")) return null;
  const [, component, node] = STATIC_POD.exec(pod.name) ?? [];
  if (!component || !node || !mayBeNodeName(node) || NOT_A_HOST.test(node) || REPLICA_SUFFIX.test(node)) return null;
  return { component, node };
}

function firstPod(patterns: RegExp[], text: string): PodOfFile | null {
  for (const pattern of patterns) {
    const parts: Partial<Record<string, string>> = pattern.exec(text)?.groups ?? {};
    const { namespace = null, name, uid = null, container = null, containerId = null } = parts;
    if (name) return { namespace, name, uid, container, containerId };
  }
  return null;
}
