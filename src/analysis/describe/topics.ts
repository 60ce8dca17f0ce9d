import type { Fact, Topic } from "../../model/facts";
import { addresses } from "./addresses";
import type { Dossier } from "./dossier";
import { hostPorts } from "./hostPorts";
import * as node from "./nodeTopics";
import { changes, conditions, events, fields } from "./objectTopics";
import * as pod from "./podTopics";

export type ObjectTopic = Exclude<Topic, `run.${string}`>;

/** How each topic is answered, and the heading that `describe` puts it under, in its order. */
export const OBJECT_TOPICS: Record<ObjectTopic, [heading: string, read: (dossier: Dossier) => Promise<Fact[]>]> = {
  "pod.state": ["State", pod.state],
  "pod.exits": ["State", pod.exits],
  "pod.command": ["Spec", pod.command],
  "pod.image": ["Spec", pod.image],
  "pod.limits": ["Spec", pod.limits],
  "pod.ports": ["Spec", pod.ports],
  "pod.hostPorts": ["Spec", hostPorts],
  "pod.volumes": ["Spec", pod.volumes],
  "pod.placement": ["Spec", pod.placement],
  "pod.probes": ["Probes", pod.probes],
  "pod.conditions": ["Conditions", conditions],
  "pod.events": ["Events", events],
  "pod.changes": ["Changes", changes],
  "pod.output": ["Output", pod.output],
  "node.state": ["State", node.state],
  "node.capacity": ["State", node.capacity],
  "node.addresses": ["State", addresses],
  "node.taints": ["State", node.taints],
  "node.conditions": ["Conditions", conditions],
  "node.events": ["Events", events],
  "node.changes": ["Changes", changes],
  "object.fields": ["Spec and state", fields],
  "object.conditions": ["Conditions", conditions],
  "object.events": ["Events", events],
  "object.changes": ["Changes", changes],
};
