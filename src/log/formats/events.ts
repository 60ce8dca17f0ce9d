import type { Entity } from "../../model/entry";
import { NAMESPACE, object } from "../names/rule";
import { DATE_TIME, dateTimeStamp } from "../stamps";
import { headerFormat } from "./layer";

/** A dump leaves out the event's type and its object's kind, so its reason and its source have to tell them. */
const WARNING_REASON =
  /Fail|Err|BackOff|Unhealthy|Evict|Not[A-Z]|OOM|Invalid|Exceeded|OutOf|Rebooted|Warning|Forbidden|Mismatch|Conflict|Missing|Unable/;
/** kubelet refuses a pod under a reason of each check's own, so its few routine ones are the easier to list. */
const ROUTINE_OF_KUBELET = /^(?:Pull(?:ing|ed)|Created|Start(?:ed|ing)|Killing|SandboxChanged|Node|Resize)|Successful/;
const KINDS_BY_SOURCE: [RegExp, string][] = [
  [/^persistentvolume-|^volume_expand|resizer|csi|provisioner/, "pvc"],
  [/^horizontal-pod-autoscaler$/, "horizontalpodautoscaler"],
  [/^replication-controller$/, "replicationcontroller"],
  [/^endpoint-slice-controller$/, "service"],
];
const NAMED_FOR_KIND = /^(deployment|replicaset|statefulset|daemonset|job|cronjob|service)-controller$/;
const SOURCE_OF_POD_EVENTS =
  /^(?:kubelet|multus|attachdetach-controller|resource_claim|ephemeral_volume|taint-.*|.*scheduler)$/;
/** The scheduler writes events of the newer API, which the dump prints with neither a source nor a time. */
const REASON_OF_SCHEDULER = /^(?:Scheduled|FailedScheduling|Preempted)$/;
/** The node controller words its event on a node otherwise. */
const OF_LOST_NODES_POD = "NodeNotReady: Node is not ready";
const AGE = String.raw`(?:\d\w*|<\w+>)(?: \(x\d+ over [^)]{1,20}\))?`;

/** `At 2026-01-02 15:04:05 +0000 UTC - event for web-0: {kubelet node-1} Reason: message`, from the e2e framework. */
export const dumpedEvent = headerFormat(
  String.raw`\s*(?:At (${DATE_TIME}) - )?event for (\S+): \{([^\s}]*) ?([^\s}]*)\} (?=(\w*))`,
  (rest, time, name, source, host, reason) => {
    const component = source || (REASON_OF_SCHEDULER.test(reason) ? "default-scheduler" : "");
    return {
      role: "record",
      rest,
      stamp: dateTimeStamp(time),
      level:
        WARNING_REASON.test(reason) || (component === "kubelet" && !ROUTINE_OF_KUBELET.test(reason))
          ? "warning"
          : "info",
      // Only a kubelet's host is a node. A controller may give the name of its own pod.
      host: component === "kubelet" ? host : "",
      component,
      about: rest.startsWith(OF_LOST_NODES_POD) ? [{ kind: "pod", value: name }] : subjectOf(name, component, host),
    };
  },
);

/** `Warning  FailedMount  27s (x2 over 1m)  kubelet, node-1  message`, from `kubectl describe`. */
export const describedEvent = headerFormat(
  String.raw`\s*(Normal|Warning)\s+([A-Z]\w+)\s+${AGE}\s+([a-z][\w./-]*)(?:, ?([\w.-]+))?\s+`,
  (rest, type, reason, component, host) => ({
    role: "remark",
    rest: `${reason}: ${rest}`,
    level: type === "Warning" ? "warning" : "info",
    host: component === "kubelet" ? host : "",
    component,
  }),
);

/** `[namespace]  27s  Warning  FailedMount  pod/web-0  message`, from `kubectl get events`. */
export const listedEvent = headerFormat(
  String.raw`\s*(?:(${NAMESPACE})\s+)?${AGE}\s+(Normal|Warning)\s+([A-Z]\w+)\s+([A-Za-z]+)/(\S+)\s+`,
  (rest, namespace, type, reason, kind, name) => ({
    role: "remark",
    rest: `${reason}: ${rest}`,
    level: type === "Warning" ? "warning" : "info",
    about: object(kind, namespace, name),
  }),
);

/** Its entry has the time of the dump, which came after the test's failure. */
export function isUndatedEvent({ text }: { text: string }): boolean {
  return text.includes("At 0001-01-01 00:00:00 +0000 UTC - event for ");
}

function subjectOf(name: string, component: string, host: string): Entity[] {
  if (name === host) return [{ kind: "node", value: name }];
  if (SOURCE_OF_POD_EVENTS.test(component)) return [{ kind: "pod", value: name }];
  const kind = NAMED_FOR_KIND.exec(component)?.[1] ?? KINDS_BY_SOURCE.find(([source]) => source.test(component))?.[1];
  return object(kind ?? "object", "", name);
}
