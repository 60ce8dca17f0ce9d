import type { RunIndex } from "../../indexing/runIndex";
import { streamsOn } from "../runFiles";

interface Log {
  name: string;
  /** How advice speaks of it. */
  words: RegExp;
  /** The components that write it, or the names of its files. */
  is: RegExp;
  ofNode?: true;
}

const logOf = (writer: string): RegExp =>
  new RegExp(`\\b(?:${writer})(?:'s)?(?: own| request)?(?: and \\w+(?:'s)?)?[ .]logs?\\b`, "i");

const LOGS: Log[] = [
  { name: "journal", words: /\bjournal\b/, is: /^(?:systemd|journal)|(?:journal|systemd|-system)\.log/, ofNode: true },
  {
    name: "kernel log",
    words: /\bkernel(?:'s)? logs?\b|\bdmesg\b/i,
    is: /^kernel$|(?:serial[^/]*|dmesg[^/]*)$/,
    ofNode: true,
  },
  { name: "serial console", words: /\bserial(?: console|\.log)/, is: /serial[^/]*$/, ofNode: true },
  { name: "kubelet log", words: logOf("kubelet"), is: /^kubelet$/, ofNode: true },
  { name: "runtime log", words: logOf("runtime|containerd|CRI-O"), is: /^(?:containerd|crio|docker)/, ofNode: true },
  { name: "kube-proxy log", words: logOf("kube-proxy"), is: /^kube-proxy/ },
  { name: "API server log", words: logOf("API server|kube-apiserver"), is: /^kube-apiserver/ },
  { name: "audit log", words: logOf("audit"), is: /audit[^/]*$/ },
  { name: "controller manager log", words: logOf("controller[ -]manager"), is: /^kube-controller-manager/ },
  { name: "scheduler log", words: logOf("scheduler"), is: /^kube-scheduler/ },
  { name: "etcd log", words: logOf("etcd"), is: /^etcd/ },
  {
    name: "CSI driver log",
    words: logOf("CSI \\w+|provisioner|attacher|resizer sidecar|node plugin|driver(?: container)?"),
    is: /csi/,
  },
];
const FILE_NAME =
  /\b(?!kubelet\.|etcd\.|serial\.|kube-apiserver\.)[\w-]+\.log\b|\b(?:podinfo|prowjob)\.json\b|\bclone-log\.txt\b/g;
const CONTAINER_LOG = /\bcontainer's (?:own )?log\b/;

/** Advice without the sentences that send the reader only to logs which the run lacks. It says which those are. */
export function adviceFor(
  index: RunIndex,
  advice: string,
  { node, pod }: Record<"node" | "pod", string | null>,
): string {
  const lacking = new Set<string>();
  const all = advice.split(/(?<=\.) (?=[A-Z])/);
  let wasDropped = false;
  const sentences = all.filter((sentence) => {
    const logs = logsNamedIn(index, sentence, node, pod);
    for (const [name, isThere] of logs) if (!isThere) lacking.add(name);
    // What follows such a sentence says how to read that log.
    wasDropped = logs.length > 0 ? logs.every(([, isThere]) => !isThere) : wasDropped;
    return !wasDropped;
  });
  if (lacking.size === 0) return advice;
  const names = [...lacking].join(" or ").replace(/( of \S+)(?= or .*\1$)/g, "");
  return [...sentences, `This run has no ${names}, which might say more.`].join(" ");
}

function logsNamedIn(
  index: RunIndex,
  sentence: string,
  node: string | null,
  pod: string | null,
): [name: string, isThere: boolean][] {
  const known = LOGS.filter(({ words }) => words.test(sentence)).map(({ name, is, ofNode }): [string, boolean] => {
    const own = ofNode && node !== null;
    const streams = own ? streamsOn(index, node) : index.streams;
    const files = index.files.filter((file) => !own || file.node === node);
    const isThere =
      streams.some(({ component }) => is.test(component ?? "")) || files.some(({ path }) => is.test(path));
    return [own ? `${name} of ${node}` : name, isThere];
  });
  for (const name of sentence.match(FILE_NAME) ?? [])
    known.push([name, index.files.some(({ path }) => path.includes(name))]);
  if (CONTAINER_LOG.test(sentence)) {
    const isThere = index.files.some((file) => file.pod && (pod === null || `/${pod}`.endsWith(`/${file.pod.name}`)));
    known.push(["log of the container", isThere]);
  }
  return known;
}
