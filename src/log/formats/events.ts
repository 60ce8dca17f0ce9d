import type { Entity } from "../../model/entry";
import { NAMESPACE, object } from "../names/rule";
import { DATE_TIME, dateTimeStamp } from "../stamps";
import { headerFormat } from "./layer";

/** A dump leaves out the event's type and its object's kind, so its reason and its source have to tell them. */
const WARNING_REASON = /Fail|Err|BackOff|Unhealthy|Evict|NotReady|OOM|Invalid|Exceeded|OutOf|Rebooted|Warning/;
const SOURCE_OF_POD_EVENTS = /^(?:kubelet|multus|attachdetach-controller|taint-.*|.*scheduler)$/;
const AGE = String.raw`(?:\d\w*|<\w+>)(?: \(x\d+ over [^)]{1,20}\))?`;

/** `At 2026-01-02 15:04:05 +0000 UTC - event for web-0: {kubelet node-1} Reason: message`, from the e2e framework. */
export const dumpedEvent = headerFormat(
  String.raw`\s*(?:At (${DATE_TIME}) - )?event for (\S+): \{([^\s}]*) ?([^\s}]*)\} (?=(\w*))`,
  (rest, time, name, component, host, reason) => ({
    role: "record",
    rest,
    stamp: dateTimeStamp(time),
    level: WARNING_REASON.test(reason) ? "warning" : "info",
    // Only a kubelet's host is a node. A controller may give the name of its own pod.
    host: component === "kubelet" ? host : "",
    component,
    about: subjectOf(name, component, host),
  }),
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

function subjectOf(name: string, component: string, host: string): Entity[] {
  if (name === host) return [{ kind: "node", value: name }];
  return SOURCE_OF_POD_EVENTS.test(component) ? [{ kind: "pod", value: name }] : [];
}
