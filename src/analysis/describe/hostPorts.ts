import { objectsNamed } from "../../log/objects/find";
import { field, itemsAt, textAt, type Value } from "../../log/objects/value";
import type { Fact } from "../../model/facts";
import type { Dossier } from "./dossier";
import { fact } from "./fact";
import { textOfDump } from "./storedObject";

const MOST_HOLDERS = 3;

/** The running pods of the same dump that take one of the pod's host ports, on its node or, with none, on any. */
export async function hostPorts({ index, stored, name }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const wanted = new Set(portsOf(object?.value).map(spelled));
  if (!object || wanted.size === 0) return [];
  const { file } = object.at(undefined);
  const ownNode = textAt(object.value, "spec", "nodeName");
  const pods = objectsNamed(await textOfDump(index, file), { kind: "pod", namespace: "", name: "" });
  const facts = pods.flatMap((pod) => {
    const [namespace, other] = ["namespace", "name"].map((key) => textAt(pod, "metadata", key));
    const node = textAt(pod, "spec", "nodeName");
    const hasEnded = /^(?:Succeeded|Failed)$/.test(textAt(pod, "status", "phase") ?? "");
    if (other === name || node === null || node !== (ownNode ?? node) || hasEnded) return [];
    return portsOf(pod)
      .filter((port) => wanted.has(spelled(port)))
      .flatMap((port) => {
        const line = (field(port, "hostPort") ?? port).line;
        return fact(`Host port ${spelled(port)}`, [`taken by ${namespace}/${other} on ${node}`], { file, line });
      });
  });
  return facts.slice(0, MOST_HOLDERS);
}

function portsOf(pod: Value | undefined): Value[] {
  const ports = itemsAt(pod, "spec", "containers").flatMap((container) => itemsAt(container, "ports"));
  return ports.filter((port) => textAt(port, "hostPort"));
}

function spelled(port: Value): string {
  return `${textAt(port, "hostPort")}/${textAt(port, "protocol") ?? "TCP"}`;
}
