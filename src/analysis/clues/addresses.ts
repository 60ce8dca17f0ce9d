import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";

interface AddressOwner {
  node: string | null;
  pods: readonly Pod[];
  /** The API server listens there. */
  apiServer: boolean;
}

const API_SERVER_PORTS = new Set([443, 6443]);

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
  const onNode = index.identity.podsOn(node.name);
  const listeners = new Set(
    onNode.filter(({ hostNetwork, ports }) => hostNetwork && ports.includes(port)).map(({ name }) => name),
  );
  return {
    node: node.name,
    // An earlier holder of the listener's name served the port before it.
    pods: onNode.filter(({ name }) => name !== null && listeners.has(name)),
    apiServer: node.controlPlane && API_SERVER_PORTS.has(port),
  };
}
