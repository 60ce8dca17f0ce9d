import type { FactCall } from "./facts";

export type Role = "cause" | "symptom" | "noise" | "context";

/** How far the trouble spreads: to one pod, to all that runs on a node, to every API client, or to the job itself. */
export type Reach = "pod" | "node" | "cluster" | "job";

/** `change` is the pull request under test. */
export type Owner = "infrastructure" | "product" | "test" | "change";

/**
 * The states that signatures show and explain. They let a new signature join the chains without naming each wording.
 */
export const CONDITIONS = {
  "pod-unscheduled": "No node takes a pod.",
  "pod-not-considered": "The scheduler never looks at a pod.",
  "sandbox-failed": "A pod gets no sandbox or no network.",
  "volume-failed": "A volume does not provision, attach or mount.",
  "image-failed": "An image cannot be pulled.",
  "container-not-started": "A container cannot be created or started.",
  "container-died": "A container exits badly, is killed or keeps restarting.",
  "pod-not-ready": "A pod runs but fails its probes.",
  "pod-removed": "A pod is evicted, preempted, rejected or collected.",
  "pod-not-stopping": "A container or sandbox does not stop.",
  "object-missing": "An object that something needs does not exist.",
  "runtime-unavailable": "The container runtime does not answer.",
  "network-not-ready": "A node's network plugin is not ready.",
  "node-pressure": "A node is short of memory, disk, processes or time.",
  "node-not-ready": "A node is NotReady.",
  "heartbeat-lost": "The control plane hears nothing from a node.",
  "node-removed": "A node is drained, deleted or shut down.",
  "component-down": "A daemon or control-plane process crashed or did not start.",
  "etcd-unavailable": "etcd is slow or does not answer.",
  "api-failed": "The API server times out, throttles or fails requests.",
  "api-unreachable": "A client gets no answer from the API server.",
  "request-denied": "Authentication, authorisation, admission or a quota refuses a request.",
  "webhook-failed": "A webhook or an aggregated API does not answer.",
  "leader-lost": "A controller loses its lease.",
  "connection-failed": "A connection to a pod, service, node or outside host fails.",
  "dns-failed": "A name does not resolve.",
  "cluster-not-up": "The cluster under test does not come up.",
  "build-failed": "Cloning, compiling, linting or a script fails.",
  "teardown-failed": "Cleaning up after the tests fails.",
  "job-stopped": "Prow's own pod does not start, or is stopped.",
  "not-reconciled": "No controller acts on an object that a test waits for.",
  "wait-timed-out": "A test or the job gives up waiting.",
  "test-failed": "A test fails on its own terms.",
} as const;

export type Condition = keyof typeof CONDITIONS;

/** A known kind of entry, with defaults filled in. Signature files add the lines that it must and must not match. */
export interface Signature {
  id: string;
  /** What the line says, in a few words. */
  title: string;
  /**
   * The title of a cause that has this entry as its root. `{node}`, `{pod}`, `{component}` and the patterns' named
   * groups are filled in, and a part in square brackets is dropped when one of its fields is unknown.
   */
  finding?: string;
  /** Regular expressions, any of which may match the entry's message. Escaped quotes are read as plain ones. */
  patterns: string[];
  /** Regular expressions that rule a match out. */
  unless: string[];
  /** Limits it to entries of these components, where the component is known. */
  components: string[];
  /** Where several signatures match, the highest priority wins, then the most specific. */
  priority: number;
  /** The default for a lone line. The run may override it. */
  role: Role;
  reach: Reach;
  owner?: Owner;
  meaning: string;
  next: string;
  /** What to look up in the run for a cause that has this entry. Without it, what is usual for `shows`. */
  facts?: FactCall[];
  source: string;
  shows?: Condition;
  /** Conditions and signature ids that can follow from this one. */
  explains: string[];
  /** How long before its effects it can occur. */
  withinSeconds: number;
  /** Ids of the signatures that end it on the same subject. */
  endedBy: string[];
  /** Normal while its component starts, and a fault if it lasts or comes later. */
  harmlessAtStartup: boolean;
  /** It leaves open why, or whether it did harm, so it is never a cause of high confidence. */
  inconclusive?: boolean;
}

export interface SignatureMatch {
  signature: Signature;
  /** The named groups of the pattern. */
  fields: Record<string, string>;
  /** The words that the pattern matched. */
  words: string;
}

export interface SignatureProblem {
  file: string;
  line: number;
  message: string;
}
