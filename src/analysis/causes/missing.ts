import { sum } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import { distinct } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import { clockTime, formatBytes, formatCount } from "../../model/format";
import type { Condition } from "../../model/signature";
import { isRuntime } from "../clues/components";
import { streamsOn } from "../runFiles";
import type { Scope } from "./scope";

export interface AbsentFile {
  path: string;
  size: number;
}

const MAX_LISTED = 12;
const MAX_NODES_PER_FAILURE = 3;
const API_CONDITIONS: Condition[] = ["api-failed", "api-unreachable", "webhook-failed", "cluster-not-up"];

/** What would settle the failures that have no sure cause, but is not in the run. */
export function missingFrom(
  index: RunIndex,
  causes: readonly Cause[],
  unsettled: readonly Scope[],
  absentFiles: readonly AbsentFile[],
): string[] {
  if (index.info.result === "SUCCESS") return [];
  const nodes = [...causes.flatMap(({ node }) => node ?? []), ...unsettled.flatMap((scope) => [...scope.nodes.keys()])];
  const hasBuildLog = index.files.some(({ path }) => path.endsWith("build-log.txt"));
  const canBeFetched = (log: string): boolean => {
    const [, node, name] = /^(.+)'s ([\w.-]+)/.exec(log) ?? [];
    return absentFiles.some(({ path }) => path.endsWith(`/${node}/${name}`));
  };
  const missing = [
    ...notDownloaded(absentFiles, nodes, unsettled.length > 0),
    ...(hasBuildLog || causes.length > 0 || index.info.result === null ? [] : ["build-log.txt"]),
    ...unsettled.flatMap((scope) => logsMissingFor(index, scope)).filter((log) => !canBeFetched(log)),
  ];
  return distinct(missing).slice(0, MAX_LISTED);
}

function notDownloaded(absentFiles: readonly AbsentFile[], nodes: readonly string[], isUnsettled: boolean): string[] {
  const ofNodes = absentFiles.filter(
    ({ path }) => /\.log\b|journal/.test(path) && nodes.some((node) => path.split("/").includes(node)),
  );
  const rest = absentFiles.filter((file) => !ofNodes.includes(file));
  const restSize = formatBytes(sum(rest.map(({ size }) => size)));
  return [
    ...ofNodes.slice(0, MAX_LISTED / 2).map(({ path, size }) => `${path} (${formatBytes(size)}, not downloaded)`),
    ...(isUnsettled && rest.length > 0
      ? [`${formatCount(rest.length, "file")} (${restSize}) that the fetch left out, such as ${rest[0]?.path}`]
      : []),
  ];
}

function logsMissingFor(index: RunIndex, { failure, nodes, window, conditions, pods }: Scope): string[] {
  const has = (component: string): boolean => index.streams.some((stream) => stream.component === component);
  if (failure.kind === "job")
    return index.file("podinfo.json") ? [] : ["podinfo.json, with the events of Prow's own pod"];
  if (failure.framework === "go-test" || failure.kind === "build") return [];
  const missing = [...nodes.keys()]
    .slice(0, MAX_NODES_PER_FAILURE)
    .flatMap((node) => logsMissingOn(index, node, window));
  const reachesFailure = index.streams.some(
    ({ component, last }) => component === "kubelet" && (last.time ?? 0) >= window.from,
  );
  if (nodes.size === 0 && !reachesFailure) {
    missing.push(`The nodes' kubelet.log and containerd.log${has("kubelet") ? " from the time of the failure" : ""}`);
  }
  // A lost packet leaves no line.
  if (conditions.has("connection-failed") && pods.size > 1 && nodes.size > 1) {
    const between = [...nodes.keys()].slice(0, MAX_NODES_PER_FAILURE).join(" and ");
    missing.push(`A packet capture between ${between}, which would show where the connection fails`);
  }
  if (conditions.has("webhook-failed") && !has("kube-proxy"))
    missing.push("kube-proxy.log, for the routes to the webhook's service");
  if (conditions.has("api-failed") && !has("etcd")) missing.push("etcd.log");
  if (!has("kube-apiserver") && API_CONDITIONS.some((one) => conditions.has(one))) missing.push("kube-apiserver.log");
  if (
    !has("kube-scheduler") &&
    (conditions.has("pod-unscheduled") || [...pods.keys()].some(({ node }) => node === null))
  )
    missing.push("kube-scheduler.log");
  return missing;
}

function logsMissingOn(index: RunIndex, node: string, window: TimeWindow): string[] {
  const streams = streamsOn(index, node);
  const kubelet = streams.find(({ component }) => component === "kubelet");
  const ends = kubelet?.last.time ?? Infinity;
  return [
    ...(kubelet ? [] : [`${node}'s kubelet.log`]),
    ...(ends < window.from ? [`${node}'s kubelet.log after ${clockTime(ends)}, where it ends`] : []),
    ...(streams.some(({ component }) => isRuntime(component)) ? [] : [`${node}'s containerd.log or crio.log`]),
  ];
}
