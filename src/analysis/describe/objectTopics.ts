import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { field, itemsAt, textAt } from "../../log/objects/value";
import { isRoutine, isWrite, requestSentence, succeeded } from "../../log/requests";
import { templateOf } from "../../log/template";
import { groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Fact } from "../../model/facts";
import { formatCount } from "../../model/format";
import { compareMarks } from "../../model/places";
import { gistOf } from "../brief/gist";
import { entitiesOf, partsOf, valuesOf } from "../entities";
import { podName } from "../wording";
import type { Dossier } from "./dossier";
import type { LoggedRequest } from "../clues/apiRequests";
import { clockOf, fact, flat, whenOf } from "./fact";

const MOST_ROWS = 20;
/** An event that had ended this long before a cause is of another trouble. */
const EVENT_LEAD_MS = 10_000;
const UNSHOWN_FIELDS = new Set(["apiVersion", "kind", "metadata", "conditions"]);
/** These hold passwords and keys, so only their keys are shown. */
const PAYLOADS = new Set(["data", "stringData", "binaryData"]);
const ROUTINE_EVENT =
  /^(?:Scheduled|Pull(?:ing|ed)|Created|Start(?:ing|ed)|Killing|RegisteredNode|NodeHas(?:No|Sufficient)\w+|NodeAllocatableEnforced|NodeReady)$/;
/** The scheduler names a preemptor so. */
const POD_BY_UID = /(?<=\bpod )[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
const SOURCE_ADDRESS = /(?:srcIP="|"sourceIPs":\[")\[?([\da-f.:]+?)\]?(?::\d+)?"/;

export async function fields({ stored }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const parts = [...(object?.value.fields ?? [])].flatMap(([key, part]) =>
    key === "spec" || key === "status" ? [...(part.fields ?? [])] : [[key, part] as const],
  );
  return parts.slice(0, 2 * MOST_ROWS).flatMap(([key, part]) => {
    if (UNSHOWN_FIELDS.has(key) || !object) return [];
    if (PAYLOADS.has(key)) return fact(`Keys of ${key}`, [...(part.fields?.keys() ?? [])], object.at(part));
    // A template's environment may hold secrets, and its pods can be described.
    const images = itemsAt(part, "spec", "containers").map((container) => textAt(container, "image"));
    return fact(key, /template$/i.test(key) ? images : [flat(part)], object.at(part));
  });
}

/** Those that are not as they should be come first. */
export async function conditions({ stored, troubleOnly }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const rows = itemsAt(object?.value, "status", "conditions").flatMap((condition) => {
    const [type, status, reason, message, since] = ["type", "status", "reason", "message", "lastTransitionTime"].map(
      (key) => textAt(condition, key),
    );
    const isWell =
      status ===
      (/Pressure|Unavailable|Failure|Failed|Disruption|Degraded|Deadlock/.test(type ?? "") ? "False" : "True");
    const clock = clockOf(since ?? null);
    const parts = [
      `${status}${clock ? ` since ${clock}` : ""}`,
      !isWell && [reason, message].filter(Boolean).join(": "),
    ];
    return fact(type ?? "Condition", parts, object?.at(field(condition, "status")) ?? null).map((row) => ({
      row,
      isWell,
    }));
  });
  const ordered = rows.sort((a, b) => Number(a.isWell) - Number(b.isWell));
  if (!troubleOnly) return ordered.map(({ row }) => row);
  // A silent node has the same reason for all of them, and the last is Ready.
  return uniqBy(ordered.flatMap(({ row, isWell }) => (isWell ? [] : row)).reverse(), ({ text }) => text);
}

export async function events(dossier: Dossier): Promise<Fact[]> {
  const { index, troubleOnly, time } = dossier;
  const isCurrent = (entries: Entry[]): boolean => (entries.at(-1)?.time ?? Infinity) >= (time ?? 0) - EVENT_LEAD_MS;
  const kinds = (await eventsOf(dossier)).filter(
    ({ reason, entries }) => !troubleOnly || (!ROUTINE_EVENT.test(reason) && isCurrent(entries)),
  );
  const uids = kinds.flatMap(({ text }) => text.match(POD_BY_UID) ?? []);
  await index.readPods({ entities: uids.map((value) => ({ kind: "uid", value })) });
  const nameOf = (value: string): string => index.identity.podsOf({ kind: "uid", value }).map(podName)[0] ?? value;
  return lastOf(
    kinds.flatMap(({ reason, text, entries }) =>
      fact(reason, [text.replace(POD_BY_UID, nameOf), whenOf(entries)], entries[0] ?? null),
    ),
    "event",
  );
}

/** Each kind of event once, whether it is in a dump, its writer's log or a test's output. */
export async function eventsOf(dossier: Dossier): Promise<{ reason: string; text: string; entries: Entry[] }[]> {
  const own = (await dossier.mentions()).filter((entry) => isEventOf(dossier, entry));
  // A template masks an image's tag, which may be just what changed.
  const kindOf = (entry: Entry): string =>
    [templateOf(gistOf(entry.message)), ...valuesOf(entitiesOf(entry), "image")].join();
  return [...groupBy(own, kindOf).values()]
    .flatMap((alike) => {
      const [entries = []] = [...groupBy(alike, ({ file }) => file).values()].sort((a, b) => b.length - a.length);
      const [, reason, text = ""] = /^(\w+): (.*)$/.exec(gistOf(entries[0]?.message ?? "")) ?? [];
      return reason && entries[0] ? [{ reason, text, entries, first: entries[0] }] : [];
    })
    .sort((a, b) => compareMarks(a.first, b.first));
}

function isEventOf({ index, kind, namespace, name }: Dossier, entry: Entry): boolean {
  const { file, message, component } = entry;
  if (message.includes(` - event for ${name}: {`)) return true;
  const isDumped = index.file(file)?.content === "objects" && component !== null;
  const logged = /^"Event occurred".*? object="(?:([^"/]+)\/)?([^"]+)".*? kind="(\w+)"/.exec(message);
  const [first] = isDumped ? entitiesOf(entry) : [];
  const about = logged
    ? { namespace: logged[1], name: logged[2], kind: logged[3]?.toLowerCase() }
    : first && partsOf(first);
  return about?.name === name && (!kind || about.kind === kind) && (!namespace || about.namespace === namespace);
}

/** The writes to it, each kind once. */
export async function changes({ index, requests, troubleOnly }: Dossier): Promise<Fact[]> {
  const isTelling = (write: LoggedRequest): boolean =>
    succeeded(write) && (!isRoutine(write) || write.verb === "delete");
  return lastOf(
    writeFacts(
      index,
      (await requests()).filter((request) => isWrite(request) && (!troubleOnly || isTelling(request))),
    ),
    "change",
  );
}

/** One fact for the writes that would read the same. */
export function writeFacts(index: RunIndex, writes: readonly LoggedRequest[]): Fact[] {
  return [...groupBy(writes, requestSentence).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first) return [];
    const address = SOURCE_ADDRESS.exec(first.entry.text)?.[1];
    const node = address && index.identity.node(address)?.name;
    const from = address && `from ${address}${node ? ` (${node})` : ""}`;
    const label = !succeeded(first)
      ? "Refused"
      : { create: "Created", delete: "Deleted" }[first.subresource ? "" : first.verb];
    return fact(
      label ?? "Changed",
      [requestSentence(first), whenOf(alike.map(({ entry }) => entry)), from],
      first.entry,
    );
  });
}

function lastOf(rows: Fact[], noun: string): Fact[] {
  const earlier = rows.length - MOST_ROWS;
  return earlier > 0
    ? [...fact("Left out", [formatCount(earlier, `earlier ${noun}`)], null), ...rows.slice(earlier)]
    : rows;
}
