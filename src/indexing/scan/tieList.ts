import { tiesIn } from "../../log/ties";
import { compareTimes, getOrAdd } from "../../model/collections";
import type { Tie } from "../../model/identity";
import type { Handover, SeenTie, Spot, Writer } from "../facts";
import { RepeatMemo } from "./repeatMemo";

/** These components only speak of the pods of the node that they run on. */
const NODE_COMPONENTS = /^(?:kubelet|containerd|cri-?o|docker|dockerd|cri-dockerd|kernel|systemd|journal)$/;
const ARRIVAL = /SyncLoop \(?ADD\W+(?:source\W+)?api/;
const HANDOVERS_PER_NODE = 12;
/** A part of real logs states a few thousand. */
const MAX_TIES = 50_000;

/** Collects the ties of a part, each once. */
export class TieList {
  isCut = false;
  readonly #ties = new Map<string, SeenTie>();
  readonly #handovers = new Map<string | null, Handover[]>();
  readonly #recent = new RepeatMemo<Tie[]>();

  addStatedIn(message: string, writer: Writer, spot: Spot): void {
    const localTo = NODE_COMPONENTS.test(writer.component ?? "") ? { host: writer.host } : null;
    for (const tie of this.#recent.get(message) ?? this.#recent.set(message, tiesIn(message))) {
      this.add(tie, localTo, spot);
      if (writer.component === "kube-scheduler" && tie.node !== undefined)
        this.#addHandover("bound", tie.node, tie, spot);
      else if (writer.component === "kubelet" && ARRIVAL.test(message))
        this.#addHandover("arrived", writer.host, tie, spot);
    }
  }

  add(tie: Tie, localTo: SeenTie["localTo"], spot: Spot): void {
    // A name that comes again with no id may be another pod's.
    const hasId = (tie.uid ?? tie.sandbox ?? tie.container) !== undefined;
    const key = JSON.stringify([tie, localTo, hasId || spot.line]);
    const seen = this.#ties.get(key);
    if (seen) {
      if (compareTimes(spot.time, seen.first.time) < 0) seen.first = spot;
      if ((spot.time ?? -Infinity) > (seen.lastTime ?? -Infinity)) seen.lastTime = spot.time;
    } else if (this.#ties.size < MAX_TIES) {
      this.#ties.set(key, { tie, localTo, first: spot, lastTime: spot.time });
    } else {
      this.isCut = true;
    }
  }

  finish(): { ties: SeenTie[]; handovers: Handover[] } {
    return { ties: [...this.#ties.values()], handovers: [...this.#handovers.values()].flat() };
  }

  #addHandover(step: Handover["step"], host: string | null, { namespace, name }: Tie, { time }: Spot): void {
    const ofNode = getOrAdd(this.#handovers, host, () => []);
    if (time !== null && ofNode.length < HANDOVERS_PER_NODE)
      ofNode.push({ step, host, pod: `${namespace}/${name}`, time });
  }
}
