import type { FactCall, Topic } from "../../model/facts";
import type { Condition, Signature } from "../../model/signature";

/** What is worth knowing wherever a condition shows, so that most signatures need no `facts` of their own. */
const USUAL_FACTS: Partial<Record<Condition, Topic[]>> = {
  "pod-unscheduled": ["pod.placement"],
  "volume-failed": ["pod.volumes", "object.changes"],
  "container-not-started": ["pod.command", "pod.image"],
  "container-died": ["pod.exits", "pod.command", "pod.output"],
  "pod-not-ready": ["pod.probes", "pod.output"],
  "pod-removed": ["pod.events", "pod.changes"],
  "object-missing": ["object.changes"],
  "node-pressure": ["run.memory", "node.capacity"],
  "node-not-ready": ["node.conditions"],
  "heartbeat-lost": ["node.conditions"],
  "node-removed": ["node.changes"],
};

export function callsOf({ facts, shows }: Signature): readonly FactCall[] {
  return facts ?? (shows && USUAL_FACTS[shows]) ?? [];
}
