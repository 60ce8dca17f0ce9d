import type { RunIndex } from "../../indexing/runIndex";
import type { Mark } from "../../model/entry";
import { memoize, memoizeByPair } from "../../model/memo";
import { groupBy } from "../../model/collections";
import { baseName } from "../../model/places";
import { flagsOn } from "./flags";

export interface NodeSetting {
  name: string;
  /** Empty for what is only there or not. */
  value: string;
  mark: Mark;
}

/** Where a node's settings are stated. */
export interface SettingSource {
  /** Undefined where the run lacks this of the node. `top` stands for what is not stated. */
  read(index: RunIndex, node: string, time: number): Promise<{ top: Mark; settings: NodeSetting[] } | undefined>;
  /** Which of two nodes is the suspect when only one states a setting. Without it, neither is. */
  suspect?: "has" | "lacks";
}

/** Names, addresses and paths differ by design. */
const QUANTITY = /^(?:true|false|\d[\da-zA-Z]{0,11})$/;
const ONLY_LOGS = /^--(?:v$|log)|[._]log_/;
const MOST_LINES = 100_000;

export const KUBELET_FLAGS: SettingSource = {
  async read(index, node, time) {
    const settings = (await flagsOn(index, node, "kubelet", time))
      .filter(({ name, value }) => QUANTITY.test(value) && !ONLY_LOGS.test(name))
      .map(({ name, value, entry }) => ({ name, value, mark: entry }));
    return settings[0] && { top: settings[0].mark, settings };
  },
};

/** kOps saves the first two, as `sysctls` and `iptables-filter.log`. */
export const NETWORK_SETTINGS: SettingSource[] = [
  // A larger number is a size that follows the node's memory, or a counter.
  snapshot(/^sysctls?(?:\.|$)/, /^net\.(?:ipv4\.(?:conf\.)?|bridge\.|(?=ipv6\.))(?<name>\S+) = (?<value>\d)$/),
  { ...snapshot(/^iptables\b/, /^(?::|-P )(?<name>[A-Z]+ DROP)\b/, "the iptables policy "), suspect: "has" },
  { ...snapshot(/^ip-neigh/, /^(?<name>\S+) .* PERMANENT\b/, "a permanent ARP entry for "), suspect: "has" },
  { ...snapshot(/\.conflist$/, /"type": "(?<name>[\w-]+)"|"(?<on>\w+)": true/, "CNI's "), suspect: "lacks" },
];

function snapshot(fileName: RegExp, setting: RegExp, lead = ""): SettingSource {
  return {
    read: memoizeByPair((index: RunIndex, node: string) => {
      const files = (filesByNode(index).get(node) ?? []).filter(({ path }) => fileName.test(baseName(path)));
      const settings = files.flatMap(({ path: file, lines }) =>
        index.lines(file, 1, Math.min(lines, MOST_LINES)).flatMap((text, offset) => {
          const { on, name = on, value = "" } = setting.exec(text)?.groups ?? {};
          const mark = { file, line: offset + 1, time: null };
          return name && !ONLY_LOGS.test(name) ? { name: lead + name, value, mark } : [];
        }),
      );
      return Promise.resolve(files[0] && { top: { file: files[0].path, line: 1, time: null }, settings });
    }),
  };
}

const filesByNode = memoize((index: RunIndex) => groupBy(index.files, ({ node }) => node));
