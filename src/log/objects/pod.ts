import type { Entity, RawEntry, Stamp } from "../../model/entry";
import { conditionEntry, entryOf, firstText, known, type ObjectFacts, qualified, stampAt, tieOf } from "./facts";
import { field, itemsAt, textAt, type Value } from "./value";

/** What every entry of one pod has in common. */
interface Subject {
  pod: Value;
  /** `namespace/name`. */
  title: string;
  host: string | null;
  about: Entity[];
  created: Stamp | null;
}

const STATUS_LISTS = ["initContainerStatuses", "containerStatuses", "ephemeralContainerStatuses"];
const ORDINARY_WAITS = new Set(["ContainerCreating", "PodInitializing"]);
const BAD_WHEN_TRUE = new Set(["DisruptionTarget", "PodResizePending"]);

export function readPod(pod: Value, facts: ObjectFacts): void {
  const nameField = field(pod, "metadata", "name");
  if (!nameField?.text) return;
  const title = qualified(textAt(pod, "metadata", "namespace"), nameField.text);
  const host = textAt(pod, "spec", "nodeName");
  const about = known(["pod", title], ["uid", textAt(pod, "metadata", "uid")], ["uid", staticUidOf(pod)]);
  const created = stampAt(pod, "metadata", "creationTimestamp") ?? stampAt(pod, "status", "startTime");
  const subject: Subject = { pod, title, host, about, created };

  const details = [portEntries, reasonEntries, conditionEntries, stateEntries].flatMap((read) => read(subject));
  if (!details.some((entry) => entry.tellingLine === nameField.line)) {
    const phase = textAt(pod, "status", "phase");
    const message = `Pod: ${title}${phase ? ` is ${phase}` : ""}${host ? ` on ${host}` : ""}`;
    facts.entries.push(
      entryOf(pod, nameField, { stamp: lastChangeOf(pod) ?? created, level: "info", host, message, about }),
    );
  }
  for (const entry of details) facts.entries.push(entry);
  addTies(subject, nameField.line, facts.ties);
}

function addTies({ pod, host, created }: Subject, line: number, ties: ObjectFacts["ties"]): void {
  const names = { namespace: textAt(pod, "metadata", "namespace"), name: textAt(pod, "metadata", "name"), node: host };
  const uid = textAt(pod, "metadata", "uid");
  const address = textAt(pod, "status", "podIP");
  const hostNetwork =
    textAt(pod, "spec", "hostNetwork") === "true" || (!!address && address === textAt(pod, "status", "hostIP"));
  const ports = portsOf(pod).map((port) => Number(port.text));
  const images = [...new Set(containersOf(pod).flatMap((container) => textAt(container, "image") ?? []))];
  ties.push(
    tieOf(
      { ...names, uid, address: hostNetwork ? null : address, hostNetwork: hostNetwork || null, ports, images },
      line,
      created,
    ),
  );

  const staticUid = staticUidOf(pod);
  if (staticUid) ties.push(tieOf({ ...names, uid: staticUid }, line, created));
  for (const status of statusesOf(pod)) {
    const ids = new Set([containerIdOf(status), containerIdOf(field(status, "lastState", "terminated"))]);
    for (const container of ids) {
      if (container) ties.push(tieOf({ ...names, uid: staticUid ?? uid, container }, status.line, created));
    }
  }
}

/** One entry for each line that declares ports, so that an address in an error leads to whoever listens there. */
function portEntries({ pod, title, host, about, created }: Subject): RawEntry[] {
  const ip = textAt(pod, "status", "podIP");
  const ports = portsOf(pod);
  return ports
    .filter((port, position) => port.line !== ports[position - 1]?.line)
    .map((first) => {
      const numbers = ports.filter((port) => port.line === first.line).map((port) => port.text);
      const addresses = ip ? numbers.map((port) => (ip.includes(":") ? `[${ip}]:${port}` : `${ip}:${port}`)) : [];
      return entryOf(first, first, {
        stamp: created,
        level: "info",
        host,
        message: `Port: ${title} declares port ${numbers.join(", ")}`,
        about: [...about, ...addresses.map((value): Entity => ({ kind: "address", value }))],
      });
    });
}

/** The reason of the pod as a whole, such as `Evicted` or `OutOfcpu`. */
function reasonEntries({ pod, title, host, about, created }: Subject): RawEntry[] {
  const reason = field(pod, "status", "reason");
  if (!reason?.text) return [];
  const text = firstText(field(pod, "status"), "message");
  const span = {
    line: Math.min(reason.line, text?.line ?? Infinity),
    endLine: Math.max(reason.endLine, text?.endLine ?? 0),
  };
  const stamp = transitionOf(pod, "DisruptionTarget") ?? transitionOf(pod, "Ready") ?? created;
  const message = `${reason.text}: ${text?.text ?? `pod ${title}`}`;
  return [entryOf(span, text ?? reason, { stamp, level: "warning", host, message, about })];
}

function conditionEntries({ pod, host, about }: Subject): RawEntry[] {
  const phase = textAt(pod, "status", "phase");
  return itemsAt(pod, "status", "conditions").flatMap((condition) => {
    const type = textAt(condition, "type") ?? "";
    const isTrue = textAt(condition, "status") === "True";
    // A pod that has run to its end is no longer ready and has no sandbox, and neither is a fault.
    const isOver = phase === "Succeeded" || (phase === "Failed" && type === "PodReadyToStartContainers");
    const bad = BAD_WHEN_TRUE.has(type) ? isTrue : !isTrue && !isOver;
    if (!bad && !(type === "Ready" && isTrue)) return [];
    return [conditionEntry(condition, { level: bad ? "warning" : "info", host, about })];
  });
}

function stateEntries(subject: Subject): RawEntry[] {
  return statusesOf(subject.pod).flatMap((status) =>
    ["state", "lastState"].flatMap((key) => {
      const state = field(status, key);
      return state ? (stateEntry(subject, status, state) ?? []) : [];
    }),
  );
}

function stateEntry({ pod, host, about, created }: Subject, status: Value, state: Value): RawEntry | null {
  const terminated = field(state, "terminated");
  const detail = terminated ?? field(state, "waiting");
  if (!detail?.fields) return null;
  const reason = textAt(detail, "reason") ?? (terminated ? "Terminated" : "Waiting");
  const text = textAt(detail, "message")?.trimEnd();
  const exitCode = textAt(detail, "exitCode") ?? "0";
  const container = `container ${textAt(status, "name") ?? ""}`.trimEnd();
  const ids = known(["container", containerIdOf(detail) ?? containerIdOf(status)], ["image", textAt(status, "image")]);
  const shared = { host, about: [...about, ...ids] };

  if (terminated) {
    return entryOf(state, firstText(detail, "reason", "exitCode"), {
      ...shared,
      stamp: stampAt(detail, "finishedAt") ?? stampAt(detail, "startedAt") ?? transitionOf(pod, "Ready"),
      level: exitCode === "0" && reason !== "OOMKilled" ? "info" : "warning",
      message: `${reason}: ${container} terminated with exit code ${exitCode}${text ? `: ${text}` : ""}`,
    });
  }
  // Waiting has no time of its own. It began when the last attempt ended, or else when the pod stopped being ready.
  return entryOf(state, firstText(detail, "message", "reason"), {
    ...shared,
    stamp: stampAt(status, "lastState", "terminated", "finishedAt") ?? transitionOf(pod, "Ready") ?? created,
    level: ORDINARY_WAITS.has(reason) && !text ? "info" : "warning",
    message: `${reason}: ${text ?? `${container} is waiting`}`,
  });
}

/** A phase has no time of its own, but it held from the last change of a condition on. */
function lastChangeOf(pod: Value): Stamp | undefined {
  const changes = itemsAt(pod, "status", "conditions").flatMap((one) => stampAt(one, "lastTransitionTime") ?? []);
  return changes.sort((a, b) => b.ms - a.ms)[0];
}

function transitionOf(pod: Value, type: string): Stamp | null {
  const condition = itemsAt(pod, "status", "conditions").find((candidate) => textAt(candidate, "type") === type);
  return stampAt(condition, "lastTransitionTime");
}

function containersOf(pod: Value): Value[] {
  return [...itemsAt(pod, "spec", "containers"), ...itemsAt(pod, "spec", "initContainers")];
}

function statusesOf(pod: Value): Value[] {
  return STATUS_LISTS.flatMap((list) => itemsAt(pod, "status", list));
}

function portsOf(pod: Value): Value[] {
  const ports = containersOf(pod).flatMap((container) => itemsAt(container, "ports"));
  return ports.flatMap((port) => field(port, "containerPort") ?? []).filter((port) => Number(port.text) > 0);
}

/** The UID under which the kubelet and the runtime know the static pod that this object mirrors. */
function staticUidOf(pod: Value): string | null {
  return textAt(pod, "metadata", "annotations", "kubernetes.io/config.mirror");
}

function containerIdOf(holder: Value | undefined): string | null {
  return /[0-9a-f]{64}$/.exec(textAt(holder, "containerID") ?? "")?.[0] ?? null;
}
