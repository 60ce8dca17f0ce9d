import { tiesIn } from "../../log/ties";
import type { Handover, Writer } from "../facts";

/** These are among the literals of ties. */
export const HANDOVER_LITERAL = /SyncLoop \(?ADD|bound|assigned/;

const ARRIVAL = /SyncLoop \(?ADD\W+(?:source\W+)?api/;
/** Today's spellings, which spare a large run the search for every kind of name. */
const PLAIN_ARRIVAL = /"SyncLoop ADD" source="api" pods=\["([^"]+)"\]/;
const PLAIN_BINDING = /"Successfully bound pod to node" pod="([^"]+)" node="([^"]+)"/;

/** The pods that a line passes from the scheduler to a kubelet. */
export function handoversIn(message: string, { host, component }: Writer, time: number): Handover[] {
  if (component === "kube-scheduler") {
    const [, pod, node] = PLAIN_BINDING.exec(message) ?? [];
    const pods = pod === undefined ? podsIn(message) : [{ pod, node }];
    return pods.flatMap(({ pod, node }) => (node === undefined ? [] : { step: "bound", host: node, pod, time }));
  }
  if (component !== "kubelet" || !ARRIVAL.test(message)) return [];
  const pod = PLAIN_ARRIVAL.exec(message)?.[1];
  return (pod === undefined ? podsIn(message) : [{ pod }]).map(({ pod }) => ({ step: "arrived", host, pod, time }));
}

function podsIn(message: string): { pod: string; node: string | undefined }[] {
  return tiesIn(message).map(({ namespace, name, node }) => ({ pod: `${namespace}/${name}`, node }));
}
