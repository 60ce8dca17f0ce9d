import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd } from "../../model/collections";
import type { Setting } from "./setting";

/** Where a kind of file states a version. The first group of the pattern is the value. */
const VERSIONS: { topic: string; file: RegExp; pattern: RegExp }[] = [
  ...Object.entries({
    "Kubelet version": "kubeletVersion|Kubelet Version",
    "Container runtime": "containerRuntimeVersion|Container Runtime Version",
    Kernel: "kernelVersion|Kernel Version",
    "Node OS": "osImage|OS Image",
  }).map(([topic, key]) => ({
    topic,
    file: /(?:^|[/_-])nodes?(?:[._/-][^/]*)?\.(?:json|ya?ml|txt)$/i,
    pattern: new RegExp(`\\b(?:${key})"?: *"?([^"~\\n]+)`, "g"),
  })),
  { topic: "Kubelet version", file: /(?:^|\/)kubernetes-version\.txt$/, pattern: /(v\d\S+)/g },
  { topic: "kind version", file: /(?:^|\/)kind-version\.txt$/, pattern: /kind (v\d\S+)/g },
  { topic: "Kernel", file: /(?:^|\/)docker-info\.txt$/, pattern: /Kernel Version: (\S+)/g },
  { topic: "Node image", file: /(?:^|\/)(?:finished|metadata)\.json$/, pattern: /"node_os_image": *"([^"]+)/g },
  {
    topic: "Control-plane image",
    file: /(?:^|\/)(?:finished|metadata)\.json$/,
    pattern: /"master_os_image": *"([^"]+)/g,
  },
];

const MAX_FILES = 12;
const MAX_BYTES = 8 << 20;

/** The versions that node lists, metadata and kind's small files record. */
export function recordedVersions(index: RunIndex): Setting[] {
  const texts = new Map<string, string>();
  const textOf = (path: string, lines: number): string =>
    getOrAdd(texts, path, () => index.lines(path, 1, lines).join("\n"));
  return VERSIONS.flatMap(({ topic, file, pattern }) =>
    index.files
      .filter(({ path }) => file.test(path.replace(/\.gz$/, "")))
      .slice(0, MAX_FILES)
      .flatMap(({ path, lines, textSize }) => {
        // The first nodes of a huge list stand for the rest.
        const text = textOf(path, Math.floor(lines * Math.min(1, MAX_BYTES / Math.max(1, textSize))));
        const values = new Set([...text.matchAll(pattern)].map(([, value = ""]) => value.trim()));
        // A node whose runtime is down reports its version as unknown.
        const known = [...values].filter((value) => !/^$|unknown$/i.test(value));
        return known.map((value) => ({ topic, name: topic, value, source: path }));
      }),
  );
}
