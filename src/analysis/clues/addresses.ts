import type { RunIndex } from "../../indexing/runIndex";
import type { Entity } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import { isSystemNamespace, partsOf } from "../entities";
import type { Clue } from "./clue";

interface AddressOwner {
  node: string | null;
  pods: readonly Pod[];
  /** The API server listens there. */
  apiServer: boolean;
}

const API_SERVER_PORTS = new Set([443, 6443]);
const KUBELET_PORT = 10250;

/** Who listens at `ip` or `ip:port`: a pod by its own address, or a node and the host-network pod that has the port. */
export function ownerOfAddress(index: RunIndex, address: string, time: number | null): AddressOwner {
  const parts = /^(?:\[(.+)\]|([\d.]+)):(\d+)$/.exec(address);
  const ip = parts?.[1] ?? parts?.[2] ?? address;
  const port = Number(parts?.[3]);
  const node = index.identity.node(ip);
  if (!node) {
    const pods = index.identity.podsOf({ kind: "address", value: ip }, time);
    return { node: pods[0]?.node ?? null, pods, apiServer: false };
  }
  const onHost = [
    ...index.identity.podsOf({ kind: "address", value: ip }),
    ...index.identity.hostNetworkPodsOn(node.name),
  ].filter(({ hostNetwork }) => hostNetwork);
  // A client such as wget names the host alone, and a test's own server need not declare its port.
  const declared = onHost.filter(({ ports }) => (parts ? ports.includes(port) : ports.length > 0));
  const listeners =
    declared.length > 0 || API_SERVER_PORTS.has(port) || port === KUBELET_PORT
      ? declared
      : onHost.filter(({ namespace }) => !isSystemNamespace(namespace));
  return {
    node: node.name,
    // An earlier holder of the listener's name served the port before it.
    pods: listeners.flatMap(({ namespace, name }) =>
      index.identity.podsOf({ kind: "pod", value: `${namespace}/${name}` }),
    ),
    apiServer: node.controlPlane && API_SERVER_PORTS.has(port),
  };
}

/** The pods that answer at an address or, going by their names, behind a Service. */
export function podsServing(index: RunIndex, entity: Entity, time: number | null): readonly Pod[] {
  if (entity.kind === "address") return ownerOfAddress(index, entity.value, time).pods;
  const { kind, namespace, name } = partsOf(entity);
  if (kind !== "service" || !namespace) return [];
  return index.identity.podsOf({ kind: "namespace", value: namespace }).filter((pod) => pod.name?.startsWith(name));
}

/** The other pods that a clue's writer tried to reach. */
export const serversOf = memoize(({ entities, pods, mark }: Clue, index: RunIndex): Pod[] =>
  entities.flatMap((entity) => podsServing(index, entity, mark.time)).filter((pod) => !pods.includes(pod)),
);
