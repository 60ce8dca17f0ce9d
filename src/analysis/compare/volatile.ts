import type { RunIndex } from "../../indexing/runIndex";
import { IPV4, IPV6 } from "../../log/names/addresses";
import { DATE_TIME } from "../../log/stamps";

/** Unlike a message's template, a setting keeps its numbers, versions, digests and address ranges. */
const MASKS: [RegExp, string][] = [
  [new RegExp(DATE_TIME, "g"), "<time>"],
  [new RegExp(String.raw`(?!0\.0\.0\.0|127\.)(?<!\d-)(?:${IPV4})(?!/\d|-)`, "g"), "<address>"],
  [new RegExp(String.raw`(?=[\da-f]{4}:)(?:${IPV6})(?![\da-f:]*/\d)`, "g"), "<address>"],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0xc[\da-f]{8,}\b|(?<!sha256:)\b[\da-f]{32,}\b/g, "<id>"],
  [/(?<=\/(?:tmp|var\/folders)\/)[^\s/,]+/g, "<temporary>"],
  [/\bk8s-infra-e2e-boskos-[\w-]+|\bk8s-boskos-[\w-]+/g, "<project>"],
];
const WORD = /[a-z\d][a-z\d.-]*[a-z\d]/gi;
const ROLE_IN_NAME = /-(?:control-plane|master|worker|minion|node)/;

/** Hides the parts of a setting that differ in every run: the build id, node and cluster names, addresses and ids. */
export function volatileMask(index: RunIndex): (value: string) => string {
  const folders = index.files.flatMap(({ node }) => node ?? []);
  const nodes = new Set([...folders, ...index.identity.nodes().flatMap(({ name, aliases }) => [name, ...aliases])]);
  // A cluster's name begins those of its nodes. One without a digit or a dash is a plain word, and not generated.
  const clusters = [
    ...new Set([...nodes].flatMap((node) => (ROLE_IN_NAME.test(node) ? node.split(ROLE_IN_NAME, 1) : []))),
  ]
    .filter((cluster) => /[a-z].*[\d-]/.test(cluster) && cluster.length > 4)
    .sort((a, b) => b.length - a.length);
  const { id } = index.info;
  return (value) => {
    let text = value.replace(WORD, (word) => (nodes.has(word) ? "<node>" : word));
    for (const cluster of clusters) text = text.replaceAll(cluster, "<cluster>");
    if (id !== null && id.length > 8) text = text.replaceAll(id, "<build id>");
    return MASKS.reduce((masked, [pattern, mask]) => masked.replace(pattern, mask), text);
  };
}
