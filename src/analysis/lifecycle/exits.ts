import { groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { containerOf, type PodStep } from "./steps";
import type { Told } from "./told";

/** As kubelet, containerd and a pod's status state it. containerd leaves a zero out. */
const EXIT_CODE =
  /(?:container finished.* exitCode=|exit event.*(?:exit_status|ExitStatus):|^\w+: container \S* ?terminated with exit code )(\d+)/i;
/** containerd ends every sandbox with a kill. */
const SANDBOX_EXIT = /^received sandbox /;
const OUT_OF_MEMORY = /TaskOOM event|^OOMKilled: |Killed process \d+|oom-kill:/;

/** How each of a pod's containers ended. A container that kubelet stopped has not failed, whatever its code. */
export function exitsOf(pod: Pod, entries: readonly Entry[], steps: readonly PodStep[]): Told[] {
  const telling = entries.filter(
    ({ message }) => (EXIT_CODE.test(message) || OUT_OF_MEMORY.test(message)) && !SANDBOX_EXIT.test(message),
  );
  const byContainer = groupBy(telling, containerOf);
  const stepOf = (name: PodStep["name"], id: string | undefined): PodStep | undefined =>
    steps.find((step) => step.name === name && containerOf(step.start) === id);
  const exited = steps.filter(({ name }) => name === "exit").map(({ start }) => containerOf(start));

  return [...new Set([...exited, ...byContainer.keys()])].flatMap((id): Told[] => {
    const lines = byContainer.get(id) ?? [];
    const step = stepOf("exit", id);
    const coded = bestOf(lines, EXIT_CODE);
    const start = step?.start ?? coded;
    if (!start || pod.sandboxes.includes(id ?? "")) return [];
    const exit = { name: "exit", start, end: step?.end ?? coded ?? null, durationMs: step?.durationMs ?? null };
    const code = coded && EXIT_CODE.exec(coded.message)?.[1];
    const kill = bestOf(lines, OUT_OF_MEMORY);
    // The kernel may kill a child process, and the container still end well.
    if (kill && code !== "0")
      return [{ ...exit, outcome: "failed", at: kill, detail: `OOM-killed${code ? `, exit code ${code}` : ""}` }];
    if (!coded) return [{ ...exit, outcome: "unfinished", at: start, detail: "no exit code is logged" }];
    const wasStopped = code !== "0" && stepOf("stop", id) !== undefined;
    const detail = `exit code ${code}${wasStopped ? ", after kubelet stopped it" : ""}`;
    return [{ ...exit, outcome: code === "0" || wasStopped ? "done" : "failed", at: coded, detail }];
  });
}

/** A status only repeats what a log says, to the whole second. */
function bestOf(lines: readonly Entry[], pattern: RegExp): Entry | undefined {
  const matching = lines.filter(({ message }) => pattern.test(message));
  return matching.find(({ component }) => component !== null) ?? matching[0];
}
