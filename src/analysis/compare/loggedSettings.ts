import type { RunIndex } from "../../indexing/runIndex";
import type { LogStream } from "../../model/episode";
import { flagIn } from "../clues/flags";
import type { Setting } from "./setting";

type Stated = Omit<Setting, "source">;

/** What programs say of themselves as they start. The pattern's groups, joined, are the value. */
const BANNERS: { needle: string; pattern: RegExp; topic(component: string): string }[] = [
  { needle: "kubeletVersion=", pattern: /^"Kubelet version" kubeletVersion="([^"]+)"/, topic: () => "Kubelet version" },
  { needle: "] Version: v", pattern: /^Version: (v\d\S+)$/, topic: (component) => `${component} version` },
  { needle: "etcd-version", pattern: /etcd-version"?[:=]"?(\d[^"\s]+)/, topic: () => "etcd version" },
  {
    needle: "Container runtime initialized",
    pattern: /containerRuntime="([^"]+)" version="v?(\d[^"~]*)/,
    topic: () => "Container runtime",
  },
  {
    needle: "starting containerd",
    pattern: /starting (containerd)\b.* version="?v?(\d[^"\s~]*)/,
    topic: () => "Container runtime",
  },
  { needle: "KernelVersion:", pattern: /\{KernelVersion:(\S+)/, topic: () => "Kernel" },
  { needle: "Linux version ", pattern: /Linux version (\d\S+)/, topic: () => "Kernel" },
  { needle: "Ensuring node image", pattern: /Ensuring node image \(([^)]+)\)/, topic: () => "Node image" },
];

const NEEDLES = ["FLAG: --", "feature gates: ", '"featureGates"', ...BANNERS.map(({ needle }) => needle)];
const LOGS_PER_COMPONENT = 8;
/** Later than this, a banner comes from a test that restarts the component with settings of its own. */
const STARTING_MS = 300_000;
const MAX_ENTRIES = 3000;

/** The flags, gates and versions that components log as they start. */
export async function loggedSettings(index: RunIndex): Promise<Setting[]> {
  const taken = new Map<string | null, number>();
  const settings = index.streams.flatMap((stream) => {
    if (stream.component === null || index.file(stream.first.file)?.content !== "log") return [];
    const count = taken.get(stream.component) ?? 0;
    taken.set(stream.component, count + 1);
    return count < LOGS_PER_COMPONENT ? settingsOfStream(index, stream, stream.component) : [];
  });
  return (await Promise.all(settings)).flat();
}

async function settingsOfStream(index: RunIndex, { first, node }: LogStream, component: string): Promise<Setting[]> {
  // A job builds before it starts a cluster, and the programs in its log are many.
  const isBuildLog = component === "build-log";
  const window = first.time === null || isBuildLog ? undefined : { from: first.time, to: first.time + STARTING_MS };
  const latest = new Map<string, Stated>();
  let read = 0;
  for await (const entry of index.find({ needles: NEEDLES, files: [first.file], window })) {
    if (++read > MAX_ENTRIES) break;
    if ((entry.component ?? component) !== component) continue;
    const options = isBuildLog ? [] : optionsIn(entry.message, component);
    // Gates are logged again each time that some are set, and the last word holds.
    for (const stated of [...versionsIn(entry.message, component), ...options])
      latest.set(`${stated.topic} ${stated.name}`, stated);
  }
  return [...latest.values()].map((stated) => ({ ...stated, source: `${node} ${first.file}` }));
}

function versionsIn(message: string, component: string): Stated[] {
  return BANNERS.flatMap(({ pattern, topic }) => {
    const value = pattern.exec(message)?.slice(1).join("://");
    return value ? { topic: topic(component), name: topic(component), value } : [];
  });
}

function optionsIn(message: string, component: string): Stated[] {
  const { name: flag, value = "" } = flagIn(message) ?? {};
  if (flag === "--feature-gates") return gatesIn(value, component);
  if (flag) return [{ topic: `${component} flags`, component, name: `Flag ${flag}`, value }];
  const gates = /feature gates: &?\{map\[([^\]]*)|featureGates"?[:=] ?\{([^}]*)/.exec(message);
  return gates ? gatesIn(gates[1] ?? gates[2] ?? "", component) : [];
}

function gatesIn(list: string, component: string): Stated[] {
  const topic = `${component} feature gates`;
  const gates = [...list.matchAll(/\b([A-Z]\w*)"?[:=] ?(true|false)\b/g)];
  return [
    { topic, component, name: null, value: "" },
    ...gates.map(([, gate, value = ""]) => ({ topic, component, name: `Feature gate ${gate}`, value })),
  ];
}
