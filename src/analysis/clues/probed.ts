// kubelet probes the control plane's pods, and logs a probe that fails and a container that ends.
import type { RunIndex } from "../../indexing/runIndex";
import { REPEATS } from "../../model/episode";
import { streamsOn } from "../runFiles";
import { CLOCK_SLACK_MS, type Clue } from "./clue";
import type { Pause } from "./pauses";

const ANSWERED = /statuscode/;

/** A silence, if probes went unanswered in it, or none if kubelet had no complaint. Undefined where that settles nothing. */
export function byProbes(index: RunIndex, silence: Clue, pause: Pause, others: readonly Clue[]): Clue[] | undefined {
  const { mark, node, reach, support = [] } = silence;
  const pod = index.file(mark.file)?.pod;
  const hasKubelet = streamsOn(index, node).some(({ component }) => component === "kubelet");
  if (!pod || reach !== "cluster" || !hasKubelet || (pause.after && pause.after.file !== mark.file)) return undefined;
  const isOfPod = ({ pods }: Clue): boolean => pods.some(({ name }) => name === pod.name);
  const complaints = others.filter(
    (other) =>
      (other.until ?? 0) > pause.from &&
      (other.from ?? 0) < pause.to + CLOCK_SLACK_MS &&
      other.episode?.node === node &&
      (other.shows === "api-unreachable" || isOfPod(other)),
  );
  if (complaints.length === 0) return [];
  const probe = complaints.find(
    ({ shows, count, from, mark: { file, line } }) =>
      shows === "pod-not-ready" &&
      count >= REPEATS &&
      (from ?? 0) > pause.from &&
      !ANSWERED.test(index.entryAt(file, line)?.message ?? ""),
  );
  const why = "kubelet's probes of it get no answer meanwhile";
  return probe && [{ ...silence, support: [{ mark: probe.mark, why }, ...support] }];
}
