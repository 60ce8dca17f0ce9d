import { compareText, groupBy, median } from "../../model/collections";
import type { Handover } from "../facts";
import type { ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

/** A kubelet hears of a pod within moments of its binding, and may log it before the scheduler does. */
const TOLERANCE_MS = 2000;
const STEADY_PODS = 3;
const STEADY_SPREAD_MS = 1000;
const STEADY_SPAN_MS = 5000;

/** Which nodes' clocks differ from the scheduler's, by when each saw the same pods. */
export function clockOffsetsOf(files: readonly ScannedFile[], names: NodeNames): Map<string, number> {
  const parts = files.flatMap((file) =>
    file.parts.flatMap((part) => (part.summary.notable.handovers > 0 ? { file, part } : [])),
  );
  const ofScheduler = ({ part }: (typeof parts)[number]): boolean =>
    part.summary.writers.some(({ component }) => component === "kube-scheduler");
  const handoversIn = ({ file, part }: (typeof parts)[number]): Handover[] =>
    part.read("handovers").map((handover) => {
      const { step, host } = handover;
      return {
        ...handover,
        host: step === "bound" ? (names.find(host ?? "")?.name ?? host) : names.writerOf(file, host),
      };
    });
  const handovers = parts.filter(ofScheduler).flatMap(handoversIn);
  const bound = new Set(handovers.map(({ host }) => host));
  const ofKubelets = parts.filter(
    (it) => !ofScheduler(it) && it.part.summary.writers.some(({ host }) => bound.has(names.writerOf(it.file, host))),
  );
  const all = [...handovers, ...ofKubelets.flatMap(handoversIn)];
  const offsets = new Map<string, number>();
  for (const [node, ofNode] of groupBy(all, ({ host }) => host)) {
    const skewMs = skewOf(ofNode);
    if (node !== null && skewMs !== null) offsets.set(node, skewMs);
  }
  return offsets;
}

export function skewNotes(offsets: ReadonlyMap<string, number>): string[] {
  return [...offsets]
    .map(([node, skewMs]) => {
      const [direction, order] = skewMs < 0 ? ["behind", "before"] : ["ahead of", "after"];
      const seconds = Math.round(Math.abs(skewMs) / 1000);
      return (
        `The clock of ${node} is about ${seconds} s ${direction} the scheduler's: its kubelet logs each new pod ` +
        `that long ${order} the pod is bound. Times are shown as they were written.`
      );
    })
    .sort(compareText);
}

/** Seeing a pod early is proof. Seeing it late may be slowness, unless pods far apart are all late by the same time. */
function skewOf(handovers: readonly Handover[]): number | null {
  const pairs = [...groupBy(handovers, ({ pod }) => pod).values()].flatMap((ofPod) => {
    const first = (step: Handover["step"]): number =>
      Math.min(...ofPod.filter((handover) => handover.step === step).map(({ time }) => time));
    const pair = { bound: first("bound"), lag: first("arrived") - first("bound") };
    return Number.isFinite(pair.lag) ? [pair] : [];
  });
  if (pairs.length === 0) return null;
  const lags = pairs.map(({ lag }) => lag).sort((a, b) => a - b);
  const [least = 0] = lags;
  if ((median(lags) ?? 0) < -TOLERANCE_MS) return least;
  const steady = pairs.filter(({ lag }) => lag - least <= STEADY_SPREAD_MS).map(({ bound }) => bound);
  const isSteady = steady.length >= STEADY_PODS && Math.max(...steady) - Math.min(...steady) >= STEADY_SPAN_MS;
  return least > TOLERANCE_MS && isSteady ? least : null;
}
