/** What a single file or folder name says, wherever it is. */

const ROTATIONS: [suffix: RegExp, replacement: string][] = [
  [/-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}(\.log)(\.gz)?$/, "$1"],
  [/(\.log|syslog|messages)[.-]\d{8}(-\d+)?(\.gz)?$/, "$1"],
  [/(\.log|syslog|messages|dmesg)\.\d{1,4}(\.gz)?$/, "$1"],
];

/** The programs of which each machine runs its own, by the names that their logs go under. */
const HOST_COMPONENTS = byAlias({
  kubelet: [],
  containerd: [],
  crio: ["cri-o"],
  docker: ["dockerd"],
  kernel: ["kern", "dmesg"],
  journal: ["systemd", "systemd_logs", "journald", "journalctl", "syslog"],
  serial: [],
});
const CLUSTER_COMPONENTS = byAlias({
  "kube-apiserver": ["apiserver", "api-server"],
  "kube-apiserver-audit": ["apiserver-audit", "audit"],
  "kube-controller-manager": [],
  "kube-scheduler": ["scheduler"],
  "kube-proxy": [],
  "cloud-controller-manager": [],
  "cluster-autoscaler": [],
  "node-problem-detector": [],
  etcd: [],
  "etcd-events": [],
  coredns: [],
  karpenter: [],
});
const OTHER_COMPONENTS = byAlias({ "build-log": [], "clone-log": [], "ci-operator": [] });
const COMPONENTS = new Map([...HOST_COMPONENTS, ...CLUSTER_COMPONENTS, ...OTHER_COMPONENTS]);
const LONGEST_FIRST = [...COMPONENTS.keys()].sort((a, b) => b.length - a.length);
const COMPONENT_WORD = new RegExp(`(?:^|[-_. ])(${LONGEST_FIRST.join("|")})(?=$|[-_. ])`);
/** Other projects use these words too, so in a longer name they count only beside a node's name. */
const AMBIGUOUS_ALIASES = new Set(["apiserver", "api-server", "scheduler", "audit", "serial", "systemd", "docker"]);

const HOST_NAME = /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/;
const ROLE_IN_NAME = /(^|-)(control-?plane|master|worker|minion|node|cp|md)(\d+)?($|[-.])/;
const CLOUD_HOST = /^(ip(-\d{1,3}){4}($|\.)|i-[0-9a-f]{8,17}($|\.)|\d{1,3}(\.\d{1,3}){3}$|(gke|aks)-.+-.+)/;
const GENERIC_WORDS =
  /(^|[-_.])(logs?|artifacts?|results?|dumps?|output|reports?|registry|info|pods|nodes|masters|workers)$/;

/** The name of the log that a rotated file is a part of. Any other name comes back as it is. */
export function unrotated(name: string): string {
  const rotation = ROTATIONS.find(([suffix]) => suffix.test(name));
  return rotation ? name.replace(...rotation) : name;
}

/** A file's name in lower case, without rotation, extension, or the mark that a browser gives a second download. */
export function stemOf(name: string): string {
  return unrotated(name)
    .toLowerCase()
    .replace(/(\.(log|txt|out|jsonl?))*(\.gz)?$/, "")
    .replace(/( ?\(\d+\)| copy( \d+)?| - copy)$/, "");
}

/** The component that a stem is the usual name of, perhaps numbered or marked as a previous boot's. */
export function exactComponent(stem: string): string | null {
  return COMPONENTS.get(stem.replace(/([-_.](\d{1,2}|previous|service))+$/, "")) ?? null;
}

/** The component that a stem names among other words, as in `worker-2-kubelet`. */
export function looseComponent(stem: string): string | null {
  return exactComponent(stem) ?? splitAtComponent(stem)?.component ?? null;
}

export function splitAtComponent(stem: string): { before: string; component: string; after: string } | null {
  const match = COMPONENT_WORD.exec(stem);
  const [found = "", alias = ""] = match ?? [];
  const component = COMPONENTS.get(alias);
  if (!match || !component) return null;
  const before = stem.slice(0, match.index);
  const after = stem.slice(match.index + found.length + 1);
  if (AMBIGUOUS_ALIASES.has(alias) && !isNodeName(before) && !(before === "" && isNodeName(after))) return null;
  return /^(operator|info|version|config)\b/.test(after) ? null : { before, component, after };
}

/** Whether a file is the log of a machine's kubelet, runtime, kernel or journal. */
export function isHostLog(name: string): boolean {
  return HOST_COMPONENTS.has(exactComponent(stemOf(name)) ?? "") && !/\.json$/.test(name);
}

/** Whether a file is one of the logs that are dumped from a machine, control plane included. */
export function isMachineLog(name: string): boolean {
  return isHostLog(name) || CLUSTER_COMPONENTS.has(exactComponent(stemOf(name)) ?? "");
}

/** Whether a name could be a machine's, given other evidence that it is. */
export function mayBeNodeName(name: string): boolean {
  return HOST_NAME.test(name) && !GENERIC_WORDS.test(name) && !/^\d+$/.test(name) && exactComponent(name) === null;
}

/** Whether a name is made the way that cluster tools and clouds name machines. */
export function isNodeName(name: string): boolean {
  return mayBeNodeName(name) && (ROLE_IN_NAME.test(name) || CLOUD_HOST.test(name));
}

function byAlias(components: Record<string, string[]>): Map<string, string> {
  return new Map(
    Object.entries(components).flatMap(([name, aliases]) => [name, ...aliases].map((alias) => [alias, name])),
  );
}
