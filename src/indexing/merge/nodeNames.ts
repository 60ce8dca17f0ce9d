import { isIP } from "node:net";
import { compareText, distinct, getOrAdd, groupBy } from "../../model/collections";
import type { ClusterNode } from "../../model/identity";
import type { ScannedFile } from "../scannedFile";

const CONTROL_PLANE_COMPONENTS: ReadonlySet<string | null> = new Set(["kube-apiserver", "etcd"]);
/** What a machine calls itself before it has a name. */
const PLACEHOLDER_HOST = /^(?:localhost(?:\.localdomain)?|\(none\))$/;

/** The machines of a run. Its folders, its logs' host names and its Node objects may each call one differently. */
export class NodeNames {
  readonly nodes: ClusterNode[] = [];
  /** Null for a name that several machines share. */
  readonly #byName = new Map<string, ClusterNode | null>();
  readonly #byOwnName = new Map<string, ClusterNode>();
  /** The names and addresses that the cluster itself gave. A log that claims one too may be an earlier machine's. */
  #described: ReadonlySet<string> = new Set();
  /** The nodes that already have a folder. Machines made from one image may share a host name. */
  readonly #taken = new Set<ClusterNode>();
  /** The files that one machine wrote. */
  readonly #owners = new Map<ScannedFile, ClusterNode>();

  constructor(files: readonly ScannedFile[]) {
    for (const node of files.flatMap(nodesIn)) {
      this.#learn(this.#named(node.name), node);
    }
    this.#described = new Set(this.#byName.keys());
    const folders = groupBy(files, ({ file }) => file.node);
    for (const [folder, inFolder] of folders) if (folder !== null) this.#addFolder(folder, inFolder);
    for (const file of files) if (!this.#owners.has(file)) this.#addLooseFile(file);
    for (const file of files) this.#markControlPlanes(file);
    this.nodes.sort((a, b) => compareText(a.name, b.name));
    for (const node of this.nodes) node.aliases = node.aliases.filter((alias) => this.find(alias) === node);
  }

  find(name: string): ClusterNode | undefined {
    return this.#byName.get(name) ?? undefined;
  }

  /** The node that wrote a line of a file, given the host that the line names. */
  writerOf(file: ScannedFile, host: string | null): string | null {
    const owner = this.#owners.get(file)?.name ?? null;
    if (host === null || PLACEHOLDER_HOST.test(host)) return owner;

    if (owner !== null && !file.survey.quotesOthers) return owner;
    return this.find(host)?.name ?? host;
  }

  /** Gives a container's log the node of its pod, where its path names none. */
  assign(file: ScannedFile, name: string): void {
    this.#owners.set(file, this.find(name) ?? this.#named(name));
    this.#markControlPlanes(file);
  }

  #addFolder(folder: string, files: readonly ScannedFile[]): void {
    // A file that mixes machines is in no node's folder, whatever its path suggests.
    const isMixed = (hosts: string[]): boolean =>
      hosts.length > 1 && !hosts.some((host) => this.#isCalled(folder, host));
    const own = files.filter((file) => !isMixed(hostsIn(file)));
    if (own.length === 0) return;
    const hosts = distinct(own.flatMap(hostsIn));
    const registered = distinct(own.map(({ survey }) => survey.machine?.name));
    const addresses = own.flatMap(({ survey }) => survey.machine?.addresses ?? []);
    const isAddress = isIP(folder) !== 0;
    const isFree = (node: ClusterNode | undefined): boolean => node !== undefined && !this.#taken.has(node);
    const described = this.find(folder) ?? [...registered, ...hosts].map((name) => this.find(name)).find(isFree);
    const freeName = (isAddress ? [...registered, ...hosts] : registered).find((name) => !this.#byName.has(name));
    const node = described ?? this.#named(freeName ?? folder);
    this.#taken.add(node);
    this.#learn(node, {
      aliases: [folder, ...registered, ...hosts],
      addresses: isAddress ? [folder, ...addresses] : addresses,
    });
    for (const file of own) this.#owners.set(file, node);
  }

  #addLooseFile(file: ScannedFile): void {
    const hosts = hostsIn(file);
    const { machine } = file.survey;
    const names = hosts.length > 1 ? hosts : distinct([machine?.name, ...hosts]);
    if (hosts.length > 1) {
      for (const host of hosts) if (!this.#byName.has(host)) this.#named(host);
    } else if (names[0] !== undefined) {
      const node = distinct(names.map((name) => this.find(name)))[0] ?? this.#named(names[0]);
      this.#learn(node, { aliases: names, addresses: machine?.addresses ?? [] });
      this.#owners.set(file, node);
    }
  }

  #markControlPlanes(file: ScannedFile): void {
    const writers = [{ host: null, component: file.file.component }, ...file.parts.flatMap((it) => it.summary.streams)];
    // A workload may run an etcd or an API server of its own.
    const isSystem = /^(?:kube-system|openshift-.*)$/.test(file.file.pod?.namespace ?? "kube-system");
    for (const { host, component } of isSystem ? writers : []) {
      const node = CONTROL_PLANE_COMPONENTS.has(component) && this.find(this.writerOf(file, host) ?? "");
      if (node) node.controlPlane = true;
    }
  }

  #isCalled(folder: string, host: string): boolean {
    return shortName(folder) === shortName(host) || (this.find(host) ?? host) === this.find(folder);
  }

  #named(name: string): ClusterNode {
    return getOrAdd(this.#byOwnName, name, () => {
      const node = { name, aliases: [], addresses: [], controlPlane: false };
      this.nodes.push(node);
      this.#byName.set(name, node);
      this.#learn(node, { aliases: [shortName(name)], addresses: [] });
      return node;
    });
  }

  #learn(node: ClusterNode, facts: { aliases: string[]; addresses: string[]; controlPlane?: boolean }): void {
    node.aliases = distinct([...node.aliases, ...facts.aliases]).filter((alias) => alias !== node.name);
    node.addresses = distinct([...node.addresses, ...facts.addresses]);
    node.controlPlane ||= facts.controlPlane ?? false;
    for (const name of [...facts.aliases, ...facts.addresses]) {
      if (this.#byOwnName.has(name) || this.#described.has(name)) continue;
      this.#byName.set(name, this.#byName.has(name) && this.#byName.get(name) !== node ? null : node);
    }
  }
}

function nodesIn({ parts, verdicts }: ScannedFile): ClusterNode[] {
  return [...parts.flatMap(({ summary }) => summary.nodes), ...(verdicts?.nodes ?? [])];
}

function hostsIn(file: ScannedFile): string[] {
  const hosts = distinct(file.parts.flatMap(({ summary }) => summary.streams.map(({ host }) => host)));
  return hosts.filter((host) => !PLACEHOLDER_HOST.test(host));
}

/** The journal shows a host without its domain. */
function shortName(name: string): string {
  return isIP(name) === 0 ? (name.split(".", 1)[0] ?? name) : name;
}
