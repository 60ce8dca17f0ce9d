import { distinct, getOrAdd, groupBy } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { ClusterNode, Identity, Pod } from "../../model/identity";
import { compareMarks } from "../../model/places";
import type { NodeNames } from "../merge/nodeNames";
import { holderAt, type PlacedTie, podsFrom } from "./holders";
import { linkingKeys, lookupKeys } from "./tieKeys";
import { addTokenHashes, type TokenFilter } from "./tokens";

/** Ties that are read only when a question touches them. */
export interface TieSource {
  /** Null when it must always be read. */
  tokens: TokenFilter | null;
  /** The nodes whose own logs it holds. */
  nodes: readonly (string | null)[];
  read(): PlacedTie[];
}

/** An address says nothing of a pod that did not exist yet. */
const ADDRESS_LEAD_MS = 5000;

/** Works out a pod when it is first asked for, from just the files that name it. */
export class RunIdentity implements Identity {
  readonly #names: NodeNames;
  #unread: TieSource[];
  readonly #ties = new Map<string, PlacedTie[]>();
  readonly #searched = new Set<string>();
  /** For each tie, the pods that come of it and of all the ties that it leads to. */
  readonly #families = new Map<PlacedTie, Pod[]>();
  readonly #podsOnNode = new Map<string, Pod[]>();
  readonly #podsByKey = new Map<string, Pod[]>();
  #allPods: Pod[] | undefined;

  constructor(names: NodeNames, sources: readonly TieSource[]) {
    this.#names = names;
    this.#unread = [...sources];
  }

  nodes(): readonly ClusterNode[] {
    return this.#names.nodes;
  }

  node(nameOrAddress: string): ClusterNode | undefined {
    return this.#names.find(nameOrAddress) ?? this.#names.find(withoutPort(nameOrAddress));
  }

  pods(): readonly Pod[] {
    this.#read(() => true);
    return (this.#allPods ??= this.#podsAround([...this.#ties.values()].flat()));
  }

  podsOn(node: string): readonly Pod[] {
    const { name, aliases } = this.node(node) ?? { name: node, aliases: [] };
    return getOrAdd(this.#podsOnNode, name, () => {
      this.#read((source) => source.nodes.includes(name));
      for (const alias of aliases) this.#tiesWith(alias);
      return this.#podsAround(this.#tiesWith(name)).filter((pod) => pod.node === name);
    });
  }

  podsOf({ kind, value }: Entity, time: number | null = null): readonly Pod[] {
    const podsWith = (key: string): Pod[] =>
      getOrAdd(this.#podsByKey, key, () => this.#podsAround(this.#tiesWith(key)));
    switch (kind) {
      case "uid":
        return podsWith(value).filter((pod) => pod.uids.includes(value));
      case "sandbox":
      case "container":
        return podsWith(value).filter((pod) => pod.sandboxes.includes(value) || pod.containers.includes(value));
      case "namespace":
        return podsWith(value).filter((pod) => pod.namespace === value);
      case "pod": {
        const slash = value.indexOf("/");
        const name = value.slice(slash + 1);
        const named = podsWith(name).filter((pod) => pod.name === name);
        const holders = slash < 0 ? named : named.filter((pod) => pod.namespace === value.slice(0, slash));
        return [...groupBy(holders, (pod) => pod.namespace).values()].flatMap((pods) => narrowed(pods, time));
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

  *readAhead(): Iterable<void> {
    for (let source; (source = this.#unread.shift());) yield this.#add(source);
  }

  #podsAround(ties: readonly PlacedTie[]): Pod[] {
    const families = distinct([...ties].map((tie) => this.#familyOf(tie)));
    return families.flat().sort((a, b) => compareMarks(a.firstSeen, b.firstSeen));
  }

  /** It follows every link before it decides anything, so the answer does not depend on what was asked earlier. */
  #familyOf(start: PlacedTie): Pod[] {
    const known = this.#families.get(start);
    if (known) return known;
    const ties = new Set([start]);
    const keys = new Set(linkingKeys(start));
    for (const key of keys) {
      for (const tie of this.#tiesWith(key)) {
        const links = linkingKeys(tie);
        if (!links.includes(key)) continue;
        ties.add(tie);
        for (const link of links) keys.add(link);
      }
    }
    const family = podsFrom([...ties]);
    for (const tie of ties) this.#families.set(tie, family);
    return family;
  }

  #tiesWith(key: string): readonly PlacedTie[] {
    if (this.#unread.length > 0 && !this.#searched.has(key)) {
      this.#searched.add(key);
      const hashes = [...addTokenHashes(key, new Set())];
      this.#read((source) => source.tokens?.holdsAll(hashes) ?? true);
    }
    return this.#ties.get(key) ?? [];
  }

  #read(isWanted: (source: TieSource) => boolean): void {
    const wanted = new Set(this.#unread.filter(isWanted));
    if (wanted.size === 0) return;
    this.#unread = this.#unread.filter((source) => !wanted.has(source));
    for (const source of wanted) this.#add(source);
  }

  #add(source: TieSource): void {
    for (const tie of source.read()) {
      if (linkingKeys(tie).length === 0) continue;
      for (const key of lookupKeys(tie)) getOrAdd(this.#ties, key, () => []).push(tie);
    }
  }
}

function narrowed(holders: readonly Pod[], time: number | null): readonly Pod[] {
  return time === null ? holders : distinct([holderAt(holders, time, (pod) => pod.seen)]);
}

function withoutPort(address: string): string {
  const [, v6, v4] = /^(?:\[(.+)\]|([^:]+)):\d+$/.exec(address) ?? [];
  return v6 ?? v4 ?? address;
}
