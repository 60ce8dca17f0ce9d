import type { RunIndex } from "../../indexing/runIndex";
import { field, itemsAt, textAt, type Value } from "../../log/objects/value";
import type { Focus } from "../ranking/focus";
import type { Clue } from "./clue";
import { dumpedIn } from "./dumped";
import { inferredClue } from "./inferred";

/**
 * The focus's pending claims whose class has one volume, and why that one will not do. The controller says only that it
 * cannot make another.
 */
export async function unbound(index: RunIndex, { namespaces, window }: Focus): Promise<Clue[]> {
  const claims = await dumpedIn(index, "persistentvolumeclaim", namespaces);
  const pending = claims.filter(
    ({ value }) => textAt(value, "status", "phase") === "Pending" && !textAt(value, "spec", "volumeName"),
  );
  const volumes = pending.length > 0 ? await dumpedIn(index, "persistentvolume", [""]) : [];
  return pending.flatMap(({ file, value: claim }) => {
    const [volume, another] = volumes.filter(({ value }) => classOf(value) === classOf(claim));
    if (!volume || another || [claim, volume.value].some(hasProvisioner)) return [];
    const [at, why] = misfitOf(volume.value, claim) ?? [];
    if (!at || !why) return [];
    return inferredClue(index, "only-volume-unfit", {
      mark: { file: volume.file, line: at.line, time: null },
      from: window.from,
      until: window.to,
      node: null,
      component: null,
      reason: why,
      entities: [{ kind: "object", value: `persistentvolumeclaim/${pathOf(field(claim, "metadata"))}` }],
      fields: { why },
      support: [{ mark: { file, line: claim.line, time: null }, why: "The claim, which is still Pending" }],
    });
  });
}

function misfitOf(volume: Value, claim: Value): [at: Value | undefined, why: string] | undefined {
  const holder = field(volume, "spec", "claimRef");
  if (holder && pathOf(holder) !== pathOf(field(claim, "metadata")))
    return [field(holder, "name"), `went to another claim, ${pathOf(holder)}`];
  const offered = itemsAt(volume, "spec", "accessModes");
  const lacked = itemsAt(claim, "spec", "accessModes").find(({ text }) => offered.every((one) => one.text !== text));
  return lacked && [offered[0], `lacks the access mode ${lacked.text}`];
}

/** Such a class makes a volume for each claim. */
function hasProvisioner(object: Value): boolean {
  const annotations = [...(field(object, "metadata", "annotations")?.fields?.keys() ?? [])];
  return annotations.some((key) => /\/(?:provisioned-by|storage-provisioner)$/.test(key));
}

function classOf(object: Value): string {
  return textAt(object, "spec", "storageClassName") ?? "";
}

function pathOf(reference: Value | undefined): string {
  return `${textAt(reference, "namespace")}/${textAt(reference, "name")}`;
}
