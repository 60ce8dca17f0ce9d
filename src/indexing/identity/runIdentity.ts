import { compareText, distinct, getOrAdd, groupBy } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { ClusterNode, Identity, Pod } from "../../model/identity";
import { compareMarks } from "../../model/places";
import { overlap } from "../../model/windows";
import type { NodeNames } from "../merge/nodeNames";
import type { PodQuery } from "../runIndex";
import { holderAt, type PlacedTie, podsFrom } from "./holders";
import { linkingKeys } from "./tieKeys";
import type { TieStore } from "./tieStore";

/** An address says nothing of a pod that did not exist yet. */
const ADDRESS_LEAD_MS = 5000;

/** Works out a pod when it is first asked for, from just the lines that name it. */
export class RunIdentity implements Identity {
  readonly #names: NodeNames;
  readonly #ties: TieStore;
  /** For each tie, the pods that come of it and of all the ties that it leads to. */
  readonly #families = new Map<PlacedTie, Pod[]>();
  readonly #podsByKey = new Map<string, readonly Pod[]>();
  readonly #holdersByName = new Map<string, Map<string | null, Pod[]>>();

  constructor(names: NodeNames, ties: TieStore) {
    this.#names = names;
    this.#ties = ties;
  }

  nodes(): readonly ClusterNode[] {
    return this.#names.nodes;
  }

  node(nameOrAddress: string): ClusterNode | undefined {
    return this.#names.find(nameOrAddress) ?? this.#names.find(withoutPort(nameOrAddress));
  }

  pods(): readonly Pod[] {
    return this.#podsAround(this.#ties.writtenNow(undefined));
  }

  podsOn(node: string): readonly Pod[] {
    const { name, aliases } = this.node(node) ?? { name: node, aliases: [] };
    this.#ties.writtenNow([name]);
    return this.#podsAround([...aliases, name].flatMap((key) => this.#ties.with(key))).filter(
      (pod) => pod.node === name,
    );
  }

  hostNetworkPodsOn(node: string): readonly Pod[] {
    const name = this.node(node)?.name ?? node;
    return this.#podsAround(this.#ties.inObjectsWith(name).filter(({ hostNetwork }) => hostNetwork));
  }

  /** Has the pool read all that the pods of a query lead to, a round for each step from a name to an id. */
  async readPods({ entities, nodes, window }: PodQuery): Promise<readonly Pod[]> {
    const machines = (nodes ?? []).map((name) => this.node(name) ?? { name, aliases: [] });
    const names = machines.map(({ name }) => name);
    const isAll = !entities && !nodes;
    const written = await this.#ties.written(isAll ? undefined : names, window);
    const keys = distinct((entities ?? []).map((entity) => this.#keyOf(entity)));
    const nodeKeys = machines.flatMap(({ name, aliases }) => [name, ...aliases]);
    await this.#ties.read([...keys, ...nodeKeys]);

    const onNodes = [...written, ...nodeKeys.flatMap((key) => this.#ties.with(key))].filter(
      ({ first, lastTime }) => !window || overlap(window, { from: first.time ?? -Infinity, to: lastTime ?? Infinity }),
    );
    const followed = new Set<string>();
    for (let ties = [...onNodes, ...keys.flatMap((key) => this.#ties.with(key))]; ties.length > 0;) {
      const links = distinct(ties.flatMap(linkingKeys)).filter((key) => !followed.has(key));
      for (const key of links) followed.add(key);
      await this.#ties.read(links);
      ties = links.flatMap((key) => this.#ties.with(key));
    }
    const ofNodes = this.#podsAround(onNodes).filter(({ node }) => isAll || names.includes(node ?? ""));
    return oldestFirst(distinct([...ofNodes, ...(entities ?? []).flatMap((entity) => this.podsOf(entity))]));
  }

  podsOf({ kind, value }: Entity, time: number | null = null): readonly Pod[] {
    const podsWith = (key: string): readonly Pod[] =>
      getOrAdd(this.#podsByKey, key, () => this.#podsAround(this.#ties.with(key)));
    switch (kind) {
      case "uid":
        return byId(podsWith(value), value).filter((pod) => pod.uids.includes(value));
      case "sandbox":
      case "container":
        return byId(podsWith(value), value).filter(
          (pod) => pod.sandboxes.includes(value) || pod.containers.includes(value),
        );
      case "namespace":
        return podsWith(value).filter((pod) => pod.namespace === value);
      case "pod": {
        const slash = value.indexOf("/");
        const name = value.slice(slash + 1);
        // Every run of a test gives its pod the same name, in a namespace of its own.
        const byNamespace = getOrAdd(this.#holdersByName, name, () =>
          groupBy(
            podsWith(name).filter((pod) => pod.name === name),
            (pod) => pod.namespace,
          ),
        );
        const holders = slash < 0 ? [...byNamespace.values()] : [byNamespace.get(value.slice(0, slash)) ?? []];
        return holders.flatMap((pods) => narrowed(pods, time));
      }
      case "address": {
        const address = withoutPort(value);
        if (this.#names.find(address)) return [];
        const existed = (pod: Pod): boolean => time === null || (pod.seen?.from ?? time) <= time + ADDRESS_LEAD_MS;
        return narrowed(
          podsWith(address).filter((pod) => pod.addresses.includes(address) && existed(pod)),
          time,
        );
      }
      default:
        return [];
    }
  }

  #keyOf({ kind, value }: Entity): string | null {
    if (kind === "pod") return value.slice(value.indexOf("/") + 1);
    if (kind === "address") return this.node(value) ? null : withoutPort(value);
    return kind === "node" || kind === "image" || kind === "object" ? null : value;
  }

  #podsAround(ties: readonly PlacedTie[]): readonly Pod[] {
    const families = distinct([...ties].map((tie) => this.#familyOf(tie)));
    // Thousands of pods may share a name, and so a family, which each of their ids then asks for.
    return families.length === 1 && families[0] ? families[0] : oldestFirst(families.flat());
  }

  /** It follows every link before it decides anything, so the answer does not depend on what was asked earlier. */
  #familyOf(start: PlacedTie): Pod[] {
    const known = this.#families.get(start);
    if (known) return known;
    const ties = new Set([start]);
    const keys = new Set(linkingKeys(start));
    for (const key of keys) {
      for (const tie of this.#ties.with(key)) {
        const links = linkingKeys(tie);
        if (!links.includes(key)) continue;
        ties.add(tie);
        for (const link of links) keys.add(link);
      }
    }
    const family = oldestFirst(podsFrom([...ties]));
    for (const tie of ties) this.#families.set(tie, family);
    return family;
  }
}

const holdersOfIds = new WeakMap<readonly Pod[], Map<string, Pod[]>>();

/** A family may have thousands of pods, and is asked about each of them. */
function byId(family: readonly Pod[], id: string): readonly Pod[] {
  const holders = getOrAdd(holdersOfIds, family, () => {
    const all = new Map<string, Pod[]>();
    for (const pod of family)
      for (const own of new Set([...pod.uids, ...pod.sandboxes, ...pod.containers]))
        getOrAdd(all, own, () => []).push(pod);
    return all;
  });
  return holders.get(id) ?? [];
}

function oldestFirst(pods: Pod[]): Pod[] {
  return pods.sort((a, b) => compareMarks(a.firstSeen, b.firstSeen) || compareText(a.name ?? "", b.name ?? ""));
}

function narrowed(holders: readonly Pod[], time: number | null): readonly Pod[] {
  return time === null ? holders : distinct([holderAt(holders, time, (pod) => pod.seen)]);
}

function withoutPort(address: string): string {
  const [, v6, v4] = /^(?:\[(.+)\]|([^:]+)):\d+$/.exec(address) ?? [];
  return v6 ?? v4 ?? address;
}
