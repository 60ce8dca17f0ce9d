import type { Tie } from "../../model/identity";
import type { SeenTie, Spot, Writer } from "../facts";

/** These components only speak of the pods of the node that they run on. */
const NODE_COMPONENTS: ReadonlySet<string | null> = new Set([
  "kubelet",
  "containerd",
  "crio",
  "cri-o",
  "docker",
  "dockerd",
  "cri-dockerd",
  "kernel",
  "systemd",
  "journal",
]);

/** Collects the ties of a part, each once. */
export class TieList {
  readonly #ties = new Map<string, SeenTie>();

  add(tie: Tie, writer: Writer | null, spot: Spot): void {
    const localTo = writer && NODE_COMPONENTS.has(writer.component) ? { host: writer.host } : null;
    const key = JSON.stringify([tie, localTo]);
    const seen = this.#ties.get(key);
    if (seen) seen.lastTime = spot.time ?? seen.lastTime;
    else this.#ties.set(key, { tie, localTo, first: spot, lastTime: spot.time });
  }

  finish(): SeenTie[] {
    return [...this.#ties.values()];
  }
}
