import type { LineRef } from "./entry";

/** One thing that the run says of an object, such as a container's limit. */
export interface Fact {
  label: string;
  /** One line. It may quote the run, and is then as untrusted as any log text. */
  text: string;
  /** The line that says so. Null for what is counted from many. */
  at: LineRef | null;
}

/** What a signature's `facts` can call on. `describe` is made of the same topics. */
export const TOPICS = {
  "pod.state": "The pod's phase, node, address and owner.",
  "pod.command": "Each container's command.",
  "pod.image": "Each container's image.",
  "pod.limits": "Each container's limits and requests.",
  "pod.probes": "Each probe's target and timing, and what the failed ones answered.",
  "pod.ports": "Each container's ports.",
  "pod.hostPorts": "The other pods that ask for one of the pod's host ports.",
  "pod.placement": "The pod's node selector, affinity and tolerations.",
  "pod.volumes": "The ConfigMaps, Secrets, claims and host paths that the pod mounts.",
  "pod.exits": "How each container ended, or why it waits.",
  "pod.output": "The last lines that the pod's failed containers wrote.",
  "pod.conditions": "The pod's conditions.",
  "pod.events": "The pod's events.",
  "pod.changes": "Who created, changed or deleted the pod, and when.",
  "node.state": "The node's versions and addresses.",
  "node.capacity": "What the node can give to pods.",
  "node.conditions": "The node's conditions.",
  "node.taints": "The node's taints, and who set them. With no node, those of every node.",
  "node.addresses": "How many of the node's pods hold an address, against the size of its range.",
  "node.events": "The node's events.",
  "node.changes": "Who changed or deleted the node, and when.",
  "object.fields": "The fields of any other object that the line names.",
  "object.conditions": "That object's conditions.",
  "object.events": "That object's events.",
  "object.changes": "Who created, changed or deleted that object, and when.",
  "run.writes": "The writes that the API server took most often just before.",
  "run.latency": "The phases of the latency that missed its limit, against the baseline.",
  "run.memory": "The memory that a benchmark measured, against the baseline.",
} as const;

export type Topic = keyof typeof TOPICS;

/** A fact that is one log line: of those that hold a text, the nearest in time. */
export interface LookUp {
  label: string;
  line: string;
  /** `pod`: lines that name the pod. `node`: those that the node wrote. `run`: those of the control plane and the job. */
  of: "pod" | "node" | "run";
}

/** The last writes to objects of some resources, such as `resourcequotas`, by anyone but Kubernetes itself. */
export interface LastWrites {
  writesTo: string[];
}

export type FactCall = Topic | LookUp | LastWrites;

/** What a run knows of a pod, node or other object. */
export interface Description {
  /** Such as `pod kube-system/coredns-0`. */
  title: string;
  sections: { heading: string; facts: Fact[] }[];
  /** What the run lacks, in whole sentences. */
  notes: string[];
}
