import { field, itemsAt, textAt } from "../../log/objects/value";
import { isRoutine, isWrite, requestSentence, succeeded } from "../../log/requests";
import { getOrAdd } from "../../model/collections";
import type { Entry, LineRef } from "../../model/entry";
import type { Fact } from "../../model/facts";
import { clockTime } from "../../model/format";
import type { Dossier } from "./dossier";
import { clockOf, fact, flat, whenOf } from "./fact";

const TAINT_LIST = /\btaints?"?[=:](\[\{.*?\}\])/;
/** A node is tainted as not ready while it joins, which is of no interest once that has passed. */
const JOINING_TAINT = /^node\.(?:kubernetes\.io\/not-ready|cloudprovider\.)/;

export async function state({ index, name, stored }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const info = field(object?.value, "status", "nodeInfo");
  const at = object?.at(info) ?? null;
  const known = index.identity.node(name);
  const ranges = field(object?.value, "spec", "podCIDRs") ?? field(object?.value, "spec", "podCIDR");
  return [
    ...fact("Role", [known?.controlPlane && "control plane"], null),
    ...fact(
      "Versions",
      ["kubeletVersion", "containerRuntimeVersion"].map((key) => textAt(info, key)),
      at,
    ),
    ...fact(
      "System",
      ["osImage", "kernelVersion", "architecture"].map((key) => textAt(info, key)),
      at,
    ),
    ...fact("Addresses", known?.addresses ?? [], object?.at(field(object.value, "status", "addresses")) ?? null),
    ...fact("Pod range", [flat(ranges)], object?.at(ranges) ?? null),
  ];
}

export async function capacity({ stored }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const allocatable = field(object?.value, "status", "allocatable");
  const amounts = [...(allocatable?.fields ?? [])].map(([key, { text }]) => text !== "0" && `${key} ${text}`);
  return fact("Allocatable", amounts, object?.at(allocatable) ?? null);
}

/** Those in the dump and those that the logs saw come and go, each with who set it. */
export async function taints(dossier: Dossier): Promise<Fact[]> {
  const object = await dossier.stored();
  const known = new Map<
    string,
    { at: LineRef; by?: string; since?: string | null; seen?: number | null; removed?: Entry }
  >();
  const edits = (await dossier.requests()).filter(
    (request) => isWrite(request) && succeeded(request) && !request.subresource,
  );

  for (const entry of await dossier.mentions()) {
    const { message, component } = entry;
    if (!message.includes(`node="${dossier.name}"`)) continue;
    for (const taint of taintsIn(message)) {
      const before = known.get(taint);
      if (message.startsWith('"Made sure that node has no taint"')) {
        if (before) before.removed ??= entry;
      } else if (message.startsWith('"Added taint to node"') && (!before?.by || before.removed)) {
        known.set(taint, {
          at: entry,
          by: `set by ${/logger="([^"]+)"/.exec(message)?.[1] ?? component} ${whenOf([entry]) ?? ""}`,
        });
      } else if (!before) known.set(taint, { at: entry, seen: entry.time });
    }
  }
  for (const edit of edits) {
    for (const taint of taintsIn(edit.entry.text.split('"responseObject"')[0] ?? "")) {
      if (!known.get(taint)?.by)
        known.set(taint, { at: edit.entry, by: `set when ${requestSentence(edit)} ${whenOf([edit.entry]) ?? ""}` });
    }
  }
  for (const taint of itemsAt(object?.value, "spec", "taints")) {
    const text = taint.text ?? spelled((key) => textAt(taint, key));
    if (!object) continue;
    const one = getOrAdd(known, text, () => ({ at: object.at(taint), since: clockOf(textAt(taint, "timeAdded")) }));
    delete one.removed;
  }

  // The request log has no bodies, so there the last edit from outside is only the likeliest.
  const outside = edits.filter((edit) => edit.verb !== "delete" && !isRoutine(edit));
  return [...known].flatMap(([taint, { at, by, since, seen, removed }]) => {
    const endedAt = removed?.time ?? Infinity;
    if (endedAt < (dossier.time ?? (JOINING_TAINT.test(taint) ? Infinity : 0)) - 1000 && removed) return [];
    const edit = by
      ? undefined
      : outside.findLast(({ entry }) => (entry.time ?? 0) <= (seen ?? dossier.time ?? Infinity) + 1000);
    const likely = edit && `probably set when ${requestSentence(edit)} ${whenOf([edit.entry]) ?? ""}`;
    const parts = [taint, since && `since ${since}`, by ?? likely ?? "the run does not say who set it"];
    return fact(
      `Taint on ${dossier.name}`,
      [...parts, removed?.time ? `removed at ${clockTime(removed.time)}` : null],
      edit?.entry ?? at,
    );
  });
}

function taintsIn(text: string): string[] {
  const each = TAINT_LIST.exec(text)?.[1]?.match(/\{[^{}]*\}/g) ?? [];
  return each.map((json) => spelled((key) => new RegExp(`"${key}":"([^"]*)"`).exec(json)?.[1]));
}

/** As `kubectl taint` takes it. */
function spelled(part: (key: string) => string | null | undefined): string {
  return `${part("key")}${part("value") ? `=${part("value")}` : ""}:${part("effect")}`;
}
