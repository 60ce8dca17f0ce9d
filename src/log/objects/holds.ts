import { sumBy } from "es-toolkit";
import type { RawEntry } from "../../model/entry";
import { aboutOf, conditionEntry, entryOf, type ObjectFacts, stampAt } from "./facts";
import { field, itemsAt, textAt, type Value } from "./value";

/** A field that keeps an object from getting on, and the sentence that says so. */
type Hold = [at: Value | undefined, sentence: string, since?: RawEntry["stamp"]];

/** Every cluster has the first, and the others only repeat a node's conditions. */
const ROUTINE_TAINT = /^node-role\.|^node\.kubernetes\.io\/(?!unschedulable)|^CriticalAddonsOnly$/;
/** A controller puts one of these on each pod that it makes. */
const MAKER_LABELS = ["batch.kubernetes.io/job-name", "pod-template-hash", "controller-revision-hash"];
/** A test would allow for less than this. */
const LONG_WAIT_SECONDS = 60;
/** A CronJob's controller may wake this many seconds late. */
const LEAST_STARTING_DEADLINE = 10;
const BAD_WHEN_TRUE = /Fail|Remaining|Degraded|Stalled/;
const BAD_WHEN_FALSE =
  /^(?:Available|Ready|Progressing|Established|Admitted|ScalingActive|AbleToScale|Programmed|\w*Accepted)$/;

/** The states that stop an object with no error anywhere: a finalizer, a pause, a gate, a taint. */
export function readHolds(kind: string, object: Value, facts: ObjectFacts): void {
  const name = textAt(object, "metadata", "name");
  if (!name || kind === "Event") return;
  const namespace = textAt(object, "metadata", "namespace");
  const about = aboutOf(kind.toLowerCase(), namespace, name, textAt(object, "metadata", "uid"));
  const host = kind === "Node" ? name : null;
  const deleted = stampAt(object, "metadata", "deletionTimestamp");
  const graceMs = Number(textAt(object, "metadata", "deletionGracePeriodSeconds")) * 1000;
  const add = ([at, sentence]: Hold, stamp: RawEntry["stamp"]): void => {
    if (at) facts.entries.push(entryOf(at, at, { stamp, level: "warning", host, message: sentence, about }));
  };

  if (deleted) add(finalizerOf(kind, object), { ...deleted, ms: deleted.ms - graceMs });
  const holds = kind === "Pod" ? podHolds(object) : workloadHolds(kind, object);
  for (const hold of holds) add(hold, hold[2] ?? stampAt(object, "metadata", "creationTimestamp"));
  for (const taint of kind === "Node" ? itemsAt(object, "spec", "taints") : []) {
    const [key, effect] = [textAt(taint, "key") ?? "", textAt(taint, "effect")];
    if (ROUTINE_TAINT.test(key) || effect === "PreferNoSchedule") continue;
    add(
      [field(taint, "key"), `Tainted: the node refuses pods that do not tolerate ${key}:${effect}`],
      stampAt(taint, "timeAdded"),
    );
  }
  // Pods and nodes have readers of their own for these.
  for (const condition of kind === "Pod" || kind === "Node" ? [] : itemsAt(object, "status", "conditions")) {
    const isBad = (textAt(condition, "status") === "True" ? BAD_WHEN_TRUE : BAD_WHEN_FALSE).test(
      textAt(condition, "type") ?? "",
    );
    if (isBad) facts.entries.push(conditionEntry(condition, { level: "warning", host, about }));
  }
}

function finalizerOf(kind: string, object: Value): Hold {
  const [finalizer] = itemsAt(object, "metadata", "finalizers");
  return [finalizer, `Terminating: the ${kind} cannot be deleted until finalizer ${finalizer?.text} is removed`];
}

/** The settings that keep a workload from where its status should get to. */
function workloadHolds(kind: string, object: Value): Hold[] {
  const spec = field(object, "spec");
  const count = (...keys: string[]): number => sumBy(keys, (key) => Number(textAt(object, "status", key)));
  const isBehind = count("updatedReplicas", "updatedNumberScheduled") < count("replicas", "desiredNumberScheduled");
  const isSettling = count("availableReplicas", "numberAvailable") < count("readyReplicas", "numberReady");
  const when = (path: string[], holds: (text: string) => boolean, says: string): Hold[] => {
    const text = textAt(spec, ...path);
    return text !== null && holds(text)
      ? [[field(spec, ...path), `Held: the ${kind} ${says.replace("%", () => text)}`]]
      : [];
  };
  return [
    ...when(["paused"], (text) => text === "true", "is paused, so it cannot create pods"),
    ...when(["suspend"], (text) => text === "true", "is suspended, so it cannot create pods"),
    ...when(["parallelism"], (text) => text === "0", "has a parallelism of 0, so it cannot create pods"),
    ...when(
      ["startingDeadlineSeconds"],
      (text) => Number(text) < LEAST_STARTING_DEADLINE && !field(object, "status", "lastScheduleTime"),
      "has a startingDeadlineSeconds of %, so it cannot start a Job in time",
    ),
    ...when(
      ["updateStrategy", "type"],
      (text) => isBehind && text === "OnDelete",
      "has the updateStrategy OnDelete, so it cannot replace its old pods",
    ),
    ...when(
      ["updateStrategy", "rollingUpdate", "partition"],
      (text) => isBehind && count("updatedReplicas") >= count("replicas") - Number(text),
      "has a partition of %, so it cannot update the pods below it",
    ),
    ...when(
      ["minReadySeconds"],
      (text) => isSettling && Number(text) >= LONG_WAIT_SECONDS,
      "has a minReadySeconds of %, so it cannot count its ready pods yet",
    ),
  ];
}

function podHolds(object: Value): Hold[] {
  const spec = field(object, "spec");
  const gate = field(itemsAt(spec, "schedulingGates")[0], "name");
  if (gate) return [[gate, `Held: the pod cannot be scheduled until scheduling gate ${gate.text} is removed`]];
  // A sidecar is an init container that is meant to run on, and holds the others up only until it has started.
  const sidecars = itemsAt(spec, "initContainers").filter((one) => textAt(one, "restartPolicy") === "Always");
  const isOutOfTheWay = (status: Value): boolean =>
    textAt(status, "started") === "true" && sidecars.some((one) => textAt(one, "name") === textAt(status, "name"));
  const init = itemsAt(object, "status", "initContainerStatuses").find(
    (one) => field(one, "state", "running") && !isOutOfTheWay(one),
  );
  if (init && textAt(object, "status", "phase") === "Pending") {
    const sentence = `Held: init container ${textAt(init, "name")} is still running`;
    return [[field(init, "name"), sentence, stampAt(init, "state", "running", "startedAt")]];
  }
  const claims = itemsAt(spec, "volumes").flatMap((one) => field(one, "persistentVolumeClaim", "claimName") ?? []);
  const again = claims.find(({ text }, place) => claims.slice(0, place).some((other) => other.text === text));
  if (again && textAt(object, "status", "phase") === "Pending")
    return [[again, `Held: the pod names claim ${again.text} in two volumes, so kubelet cannot mount both`]];
  const maker = MAKER_LABELS.map((key) => field(object, "metadata", "labels", key)).find(Boolean);
  if (maker && !field(object, "metadata", "ownerReferences") && textAt(object, "metadata", "generateName"))
    return [[maker, "Held: the pod is an orphan with no ownerReferences, so it cannot be garbage-collected"]];
  const statuses = textAt(spec, "restartPolicy") === "Always" ? [] : itemsAt(object, "status", "containerStatuses");
  const done = statuses.find((one) => textAt(one, "state", "terminated", "exitCode") === "0");
  const running = statuses.find((one) => field(one, "state", "running"));
  if (done && running) {
    const sentence = `Held: container ${textAt(running, "name")} is still running after ${textAt(done, "name")} has completed`;
    return [[field(running, "name"), sentence, stampAt(done, "state", "terminated", "finishedAt")]];
  }
  const scheduler = field(spec, "schedulerName");
  const isUnseen = !textAt(spec, "nodeName") && itemsAt(object, "status", "conditions").length === 0;
  return isUnseen && scheduler?.text && scheduler.text !== "default-scheduler"
    ? [[scheduler, `Held: the pod cannot be scheduled, as its schedulerName ${scheduler.text} never took it`]]
    : [];
}
