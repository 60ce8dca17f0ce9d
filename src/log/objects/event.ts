import type { Stamp } from "../../model/entry";
import { aboutOf, entryOf, firstText, type ObjectFacts, stampAt, tieOf } from "./facts";
import { field, textAt, type Value } from "./value";

const FIRST_TIMES = ["firstTimestamp", "deprecatedFirstTimestamp", "eventTime"];
const ASSIGNED = /^Successfully assigned \S+ to (\S+)$/;

/** Reads an event of the core API or of `events.k8s.io`, whose fields have other names. */
export function readEvent(event: Value, facts: ObjectFacts): void {
  const subject = field(event, "involvedObject") ?? field(event, "regarding");
  const telling = firstText(event, "message", "note", "reason");
  if (!telling) return;
  const reason = textAt(event, "reason");
  const text = firstText(event, "message", "note")?.text?.trimEnd() ?? "";
  const kind = textAt(subject, "kind")?.toLowerCase() ?? null;
  const name = textAt(subject, "name");
  const namespace = textAt(subject, "namespace");
  const uid = textAt(subject, "uid");

  const source = field(event, "source") ?? field(event, "deprecatedSource");
  const component = textAt(source, "component") ?? firstText(event, "reportingComponent", "reportingController")?.text;
  const reporter = textAt(source, "host") ?? (component === "kubelet" ? textAt(event, "reportingInstance") : null);
  const podNode = component === "kubelet" ? reporter : (ASSIGNED.exec(text)?.[1] ?? null);
  const stamp = firstTimeOf(event);

  const entry = entryOf(event, telling, {
    stamp,
    level: textAt(event, "type") === "Warning" ? "warning" : "info",
    host: kind === "node" ? name : (podNode ?? reporter),
    message: [reason, text].filter(Boolean).join(": "),
    about: kind && name ? aboutOf(kind, namespace, name, uid) : [],
  });
  entry.component = component?.toLowerCase() ?? null;
  facts.entries.push(entry);
  if (kind === "pod" && name) facts.ties.push(tieOf({ namespace, name, uid, node: podNode }, telling.line, stamp));
}

function firstTimeOf(event: Value): Stamp | null {
  return (
    FIRST_TIMES.map((key) => stampAt(event, key)).find(Boolean) ??
    stampAt(event, "metadata", "creationTimestamp") ??
    timeInName(textAt(event, "metadata", "name")) ??
    stampAt(event, "lastTimestamp")
  );
}

/** An event's name ends in the time of its first occurrence, as nanoseconds in hex. A table has no other exact time. */
function timeInName(name: string | null): Stamp | null {
  const hex = /\.(1[0-9a-f]{15})$/.exec(name ?? "")?.[1];
  return hex ? { clock: "absolute", ms: Number(BigInt(`0x${hex}`) / 1_000_000n) } : null;
}
