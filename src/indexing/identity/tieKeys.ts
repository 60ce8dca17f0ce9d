import type { Tie } from "../../model/identity";

/** The names and ids by which one tie leads to others of the same pod, or of another holder of its name. */
export function linkingKeys({ name, uid, sandbox, container }: Tie): string[] {
  return [name, uid, sandbox, container].filter((key) => key !== undefined);
}

/** Everything by which a tie can be looked up. */
export function lookupKeys(tie: Tie): string[] {
  return [...linkingKeys(tie), ...[tie.namespace, tie.address, tie.node].filter((key) => key !== undefined)];
}
