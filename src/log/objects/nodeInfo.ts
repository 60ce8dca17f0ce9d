// After a failed test, the e2e framework prints each Node on one line, as Go prints a struct.
import { type Value, valueOf } from "./value";

export const NODE_INFO = "Node Info: &Node{";
const NAME = /&Node\{ObjectMeta:\{([\w.-]+) /;
const TAINT = /\bTaint\{Key:([^,{]*),Value:[^,{]*,Effect:(\w*),TimeAdded:([^,{]*),/g;
const CONDITION =
  /\bNodeCondition\{Type:(\w+),Status:(\w+),LastHeartbeatTime:[^,{]*,LastTransitionTime:([^,{]*),Reason:(\w*),Message:(.{0,1000}?),\}/g;
const GO_TIME = /^(\S+) (\S+) ([+-]\d\d)(\d\d) .*/;

/** The name, taints and conditions of the Node that a line prints. */
export function nodeInInfo(text: string, line: number): Value | undefined {
  const name = NAME.exec(text)?.[1];
  if (name === undefined) return undefined;
  const taints = [...text.matchAll(TAINT)].map(([, key, effect, added]) => ({ key, effect, timeAdded: iso(added) }));
  const conditions = [...text.matchAll(CONDITION)].map(([, type, status, since, reason, message]) => {
    return { type, status, lastTransitionTime: iso(since), reason, message };
  });
  return valueOf({ metadata: { name }, spec: { taints }, status: { conditions } }, line);
}

function iso(time = ""): string {
  return time.replace(GO_TIME, "$1T$2$3:$4");
}
