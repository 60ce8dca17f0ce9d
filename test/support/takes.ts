// No fault of the corpus was recorded twice, so another take of one is its run with all that varies changed.
import { createHash } from "node:crypto";
import { filesIn } from "./bucketLibrary";

export type RunFiles = Record<string, Buffer>;

const DAY_MS = 86_400_000;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** The letters of the names that Kubernetes generates. */
const GENERATED = "bcdfghjklmnpqrstvwxz2456789";
const GENERATED_SUFFIX = /(?<=[a-z0-9]-)[bcdfghj-np-tv-xz24-9]{5}(?![a-z0-9])/g;
const HEX_ID = /\b[0-9a-f]{64}\b|\b[0-9a-f]{32}\b|[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}/g;
const NAMESPACE = /(?<=Destroying namespace ")[a-z0-9-]+-\d+(?=")/g;

/** A run's files by path. Take 0 is the recording. Each other has its own nodes, names, ids, addresses and date. */
export function takeOf(root: string, take: number): RunFiles {
  const files = filesIn(root);
  const change = take === 0 ? (text: string) => text : changeFor(files, take);
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [change(path), Buffer.from(change(text), "latin1")]),
  );
}

function changeFor(files: Record<string, string>, take: number): (text: string) => string {
  const scramble = (text: string, letters: string) =>
    [...createHash("sha512").update(`${take} ${text}`).digest().subarray(0, text.length)]
      .map((byte) => letters[byte % letters.length])
      .join("");
  const hex = (id: string) => id.replace(/[0-9a-f]+/g, (part) => scramble(part, "0123456789abcdef"));
  const renumbered = (name: string) => name.replace(/\d+$/, (number) => scramble(number, "123456789"));
  const namespaces = (files["build-log.txt"]?.match(NAMESPACE) ?? []).map((name) => [name, renumbered(name)] as const);
  const started = (JSON.parse(files["started.json"] ?? "{}") as { timestamp: number }).timestamp * 1000;
  const shiftMs = take * 3 * DAY_MS;
  const swaps = new Map([...nodeSwaps(files, take), ...namespaces, ...dateSwaps(started, shiftMs)]);
  const swapped = new RegExp([...swaps.keys()].sort((a, b) => b.length - a.length).join("|"), "g");
  return (text) =>
    text
      .replace(swapped, (found) => swaps.get(found) ?? found)
      .replace(HEX_ID, hex)
      .replace(GENERATED_SUFFIX, (suffix) => scramble(suffix, GENERATED))
      .replace(/\b172\.18\./g, `10.${70 + take}.`)
      .replace(/(?<=^\{"timestamp": )\d+/, (seconds) => String(Number(seconds) - shiftMs / 1000));
}

/** Odd takes have kind's names, which look as if nothing generated them, and even ones GCE's. The workers swap. */
function nodeSwaps(files: Record<string, string>, take: number): [string, string][] {
  const nodes = [
    ...new Set(Object.keys(files).flatMap((path) => /^artifacts\/([^/]+)\/[^/]+\.log$/.exec(path)?.[1] ?? [])),
  ];
  const workers = nodes
    .filter((node) => !/-(?:control-plane|master)$/.test(node))
    .sort()
    .reverse();
  const [master, worker] =
    take % 2 === 1 ? ["shop-control-plane", "shop-worker"] : ["ci-master", "ci-minion-group-x7q"];
  const nameOf = (at: number) => (at < 0 ? master : worker + (at === 0 && take % 2 === 1 ? "" : at + 1));
  return nodes.map((node) => [node, nameOf(workers.indexOf(node))]);
}

/** The days around the start, as ISO 8601, Ginkgo, the journal, klog and Go's logger write them. */
function dateSwaps(started: number, shiftMs: number): [string, string][] {
  const spellings = (time: number) => {
    const [year = "", month = "", day = ""] = new Date(time).toISOString().slice(0, 10).split("-");
    const klog = [..."IWEF"].map((level) => `${level}${month}${day} `);
    const dates = [`${year}-${month}-${day}`, `${month}/${day}/${year.slice(2)}`, `${year}/${month}/${day}`];
    return [...dates, `${MONTHS[Number(month) - 1]} ${day} `, ...klog];
  };
  return [started - DAY_MS, started, started + DAY_MS].flatMap((time) =>
    spellings(time).map((from, at): [string, string] => [from, spellings(time - shiftMs)[at] ?? from]),
  );
}

export function startOfTake(files: RunFiles): number {
  return (JSON.parse(String(files["started.json"])) as { timestamp: number }).timestamp * 1000;
}
