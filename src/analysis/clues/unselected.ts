import type { RunIndex } from "../../indexing/runIndex";
import { field, textAt, type Value } from "../../log/objects/value";
import type { Focus } from "../ranking/focus";
import type { Clue } from "./clue";
import { type Dumped, dumpedIn } from "./dumped";
import { inferredClue } from "./inferred";

/** The focus's Services that select no pod, though one comes near. One whose pods are gone is no such case. */
export async function unselected(index: RunIndex, { namespaces, window }: Focus): Promise<Clue[]> {
  const services = await dumpedIn(index, "service", namespaces);
  const pods = services.length > 0 ? await dumpedIn(index, "pod", namespaces) : [];
  return services.flatMap(({ file, value }) => {
    const selector = [...(field(value, "spec", "selector")?.fields ?? [])];
    const labelsOf = (pod: Dumped): [string, Value][] => [...(field(pod.value, "metadata", "labels")?.fields ?? [])];
    const lackedBy = (pod: Dumped): [string, Value][] =>
      selector.filter(([key, { text }]) => !labelsOf(pod).some(([own, label]) => own === key && label.text === text));
    if (pods.some((pod) => lackedBy(pod).length === 0)) return [];
    const [miss] = pods.flatMap((pod) =>
      lackedBy(pod).flatMap(([key, wanted]) => {
        const near = labelsOf(pod).find(([own, label]) => startAlike(own, key) && startAlike(label.text, wanted.text));
        return near ? { pod, key, wanted, near } : [];
      }),
    );
    if (!miss) return [];
    const { pod, key, wanted, near } = miss;
    const [name, namespace] = [textAt(value, "metadata", "name") ?? "", textAt(value, "metadata", "namespace")];
    const why = `Pod ${textAt(pod.value, "metadata", "name")} has the label ${near[0]}=${near[1].text} instead`;
    return inferredClue(index, "service-selects-nothing", {
      mark: { file, line: wanted.line, time: null },
      from: window.from,
      until: window.to,
      node: null,
      component: null,
      reason: why,
      entities: [{ kind: "object", value: `service/${namespace}/${name}` }],
      fields: { name, selector: `${key}=${wanted.text}` },
      support: [{ mark: { file: pod.file, line: near[1].line, time: null }, why }],
    });
  });
}

/** As a name and its misspelling do, or a short label and its recommended form. */
function startAlike(a = "", b = ""): boolean {
  return a.slice(0, 3) === b.slice(0, 3);
}
