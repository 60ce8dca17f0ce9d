import type { Entity, Mark, TimeWindow } from "./entry";

/** What one line or object proves about one pod: everything that it sets belongs together. */
export interface Tie {
  namespace?: string;
  name?: string;
  uid?: string;
  node?: string;
  sandbox?: string;
  container?: string;
  /** The pod's own address, which a host-network pod lacks. */
  address?: string;
  hostNetwork?: boolean;
  ports?: number[];
  images?: string[];
}

/** One holder of a pod's name. A static pod's mirror is the same pod, and adds its UID to `uids`. */
export interface Pod {
  namespace: string | null;
  name: string | null;
  /** The UID that the runtime knows comes first. */
  uids: string[];
  node: string | null;
  sandboxes: string[];
  containers: string[];
  addresses: string[];
  hostNetwork: boolean;
  ports: number[];
  images: string[];
  /** The earliest line that ties it to anything. */
  firstSeen: Mark;
  /** From the first tie to the last. The pod may have lived longer. */
  seen: TimeWindow | null;
}

export interface ClusterNode {
  name: string;
  /** Other names of the same machine: its folder, its host name, its Machine, its provider id. */
  aliases: string[];
  addresses: string[];
  controlPlane: boolean;
}

/** Which names and ids of a run are the same thing or belong together. */
export interface Identity {
  nodes(): readonly ClusterNode[];
  /** Looks a node up by name, alias or address. */
  node(nameOrAddress: string): ClusterNode | undefined;
  /** @deprecated It parses on the calling thread. Use the index's `readPods()`. */
  pods(): readonly Pod[];
  /** @deprecated It parses on the calling thread. Use the index's `readPods({ nodes })`. */
  podsOn(node: string): readonly Pod[];
  /**
   * The pods that a pod name, UID, sandbox, container, namespace or pod address stands for, oldest first. Names and
   * addresses get reused, so a `time` narrows them to the holder at that time.
   */
  podsOf(entity: Entity, time?: number | null): readonly Pod[];
  /** The pods that share a node's address, which only dumps of objects tell. */
  hostNetworkPodsOn(node: string): readonly Pod[];
}
