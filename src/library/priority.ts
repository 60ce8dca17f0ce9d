import type { Triage } from "../model/answers";
import { baseName } from "../model/places";

interface Sized {
  path: string;
  size: number;
}

const METADATA = /^(?:started|finished|prowjob|podinfo|clone-records)\.json$|^[^/]*build-log\.txt$/;
const REPORT = /(?:^|\/)[^/]*(?:junit|report|result|test)[^/]*\.xml$|(?:^|\/)junit[^/]*\/[^/]+\.xml$/i;
const STEP_OUTPUT = /\/(?:build-log\.txt|finished\.json|ginkgo-log\.txt)$/;
const CLUSTER_STATE = /(?:^|\/)(?:events|pods|nodes)\.(?:json|ya?ml|log|txt)$|^[^/]+$/;
const CONTROL_PLANE = /control-?plane|master|kube-apiserver|kube-controller-manager|kube-scheduler|etcd|karpenter/i;
const NODE_LOG = /^(?:kubelet|containerd|crio|docker|journal|kern|serial|systemd|dmesg)\b/;
const COMPONENT_LOG = /(?:^|\/)(?:kube-(?:apiserver|controller-manager|scheduler)|etcd)(?:\.log$|\/)/;
const BULK = /audit|prometheus|\.(?:tar|tgz|zip|pprof|pb|pcap|cov|db|png|svg|html|bin|test)(?:\.gz)?$/i;
const ROTATED = /\.log[.-]\d/;

/** What says which tests failed, and how the job ended. */
export function showsFailure(path: string): boolean {
  return METADATA.test(path) || isTestReport(path) || STEP_OUTPUT.test(path);
}

export function isTestReport(path: string): boolean {
  return REPORT.test(path);
}

/** The control plane's logs, and the dumps of objects that say which pod ran where. */
export function describesCluster(path: string): boolean {
  return (CONTROL_PLANE.test(path) || CLUSTER_STATE.test(path)) && !isBulk(path);
}

/** Audit logs, metrics and archives: large, and seldom where the cause is. */
export function isBulk(path: string): boolean {
  return BULK.test(baseName(path));
}

/** A folder may carry the node's short name where the logs have its full one. */
export function isOnNode(path: string, nodes: ReadonlySet<string>): boolean {
  const segments = path.replace(/-system\.log$/, "").split("/");
  return !isBulk(path) && segments.some((segment) => nodes.has(segment) || nodes.has(segment.split(".")[0] ?? ""));
}

/** The main logs come first, and within each kind the small ones, so that a budget goes to as many as it can. */
export function byUsefulness(a: Sized, b: Sized): number {
  return rank(a.path) - rank(b.path) || a.size - b.size;
}

function rank(path: string): number {
  if (isBulk(path)) return 3;
  if (ROTATED.test(path)) return 2;
  return NODE_LOG.test(baseName(path)) || COMPONENT_LOG.test(path) ? 0 : 1;
}

/** The nodes of a triage's causes, and each word that may name one in its failures and in what it misses. */
export function nodesIn({ causes, failures, missing }: Triage): Set<string> {
  const texts = [...causes.map((cause) => cause.node ?? ""), ...failures.map((failure) => failure.message), ...missing];
  const named = causes.flatMap((cause) => cause.node ?? []);
  return new Set([...named, ...texts.flatMap(possibleNodeNames)]);
}

/** Node names have a dash or a digit, which tells them from `artifacts`, `pods` and other ordinary folders. */
export function possibleNodeNames(text: string): string[] {
  const words = text.match(/[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?/g) ?? [];
  const withShortNames = words.flatMap((word) => (/^[a-z]/.test(word) ? [word.split(".")[0] ?? word] : [word]));
  return withShortNames.filter((word) => /[\d-]/.test(word) && !/^\d+$/.test(word));
}
