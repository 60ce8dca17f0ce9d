import type { RunIndex } from "../../indexing/runIndex";
import { kindOf } from "../../log/objects/read";
import { textAt } from "../../log/objects/value";
import { groupBy } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { Description } from "../../model/facts";
import { formatBytes } from "../../model/format";
import { requestLogs } from "../clues/apiRequests";
import { partsOf } from "../entities";
import type { Pause } from "../pause";
import { entityTyped } from "../trace/resolveSubject";
import { unknownName } from "../trace/trace";
import { listed } from "../wording";
import { type Dossier, dossierOf } from "./dossier";
import type { Subject } from "./subject";
import { logsOf } from "./podTopics";
import { LARGEST_DUMP } from "./storedObject";
import { OBJECT_TOPICS } from "./topics";

export interface DescribeQuery {
  what: Entity | string;
  /** Which holder of a reused name is meant. Without it, the last. */
  time?: number | null;
  /** Only the state and the spec, which need no search of the logs while a dump has the object. */
  glance?: boolean;
}

const AT_A_GLANCE = /^pod\.(?:state|exits|command|image|limits)|^node\.(?:state|capacity|conditions)|^object\.fields/;
const ONLY_NAMED = "Its trace has the lines that name it.";

/** What a run knows of a pod, node or other object. It rejects an unknown name, and offers the nearest. */
export async function describe(
  index: RunIndex,
  { what, time = null, glance }: DescribeQuery,
  pause: Pause,
): Promise<Description> {
  const entity = typeof what === "string" ? await entityTyped(index, what) : what;
  const pods = await index.readPods({ entities: [entity] });
  const dossier = await withKind(dossierOf(index, subjectOf(index, entity, time)));
  const family = dossier.kind === "pod" || dossier.kind === "node" ? dossier.kind : "object";

  const rows = [];
  for (const [topic, [heading, read]] of Object.entries(OBJECT_TOPICS)) {
    if (!topic.startsWith(`${family}.`) || (glance && !AT_A_GLANCE.test(topic))) continue;
    rows.push(...(await read(dossier)).map((fact) => ({ heading, fact })));
    await pause();
  }
  const isKnown = rows.length > 0 || pods.length > 0 || index.identity.node(dossier.name) !== undefined;
  if (!glance && !isKnown && !(await isNamed(dossier)))
    throw await unknownName(index, typeof what === "string" ? what : what.value);
  const others = entity.kind === "namespace" ? [] : pods.filter((pod) => pod !== dossier.pod);
  const namesakes = `Other pods go by this too. Describe one by its UID: ${listed(
    others.map(({ uids }) => uids[0] ?? "unknown"),
    5,
  )}.`;
  return {
    title: `${dossier.kind} ${[dossier.namespace, dossier.name].filter(Boolean).join("/")}`.trim(),
    sections: [...groupBy(rows, ({ heading }) => heading)].map(([heading, some]) => ({
      heading,
      facts: some.map(({ fact }) => fact),
    })),
    notes: [
      ...(others.length > 0 ? [namesakes] : []),
      ...(glance ? [] : await gapsOf(dossier)),
      ...(glance || rows.length > 0 ? [] : [ONLY_NAMED]),
    ],
  };
}

/** An id or an address stands for its pod or node. */
export function subjectOf(index: RunIndex, entity: Entity, time: number | null): Subject {
  const node = entity.kind === "node" || entity.kind === "address" ? index.identity.node(entity.value) : undefined;
  if (node) return { kind: "node", namespace: "", name: node.name, time };
  const pod = entity.kind === "namespace" ? undefined : index.identity.podsOf(entity, time).at(-1);
  return pod?.name
    ? { kind: "pod", namespace: pod.namespace ?? "", name: pod.name, pod, time }
    : { ...partsOf(entity), time };
}

/** A bare name takes its kind and namespace from the dump or the request that has it. */
async function withKind(dossier: Dossier): Promise<Dossier> {
  if (dossier.kind !== "") return dossier;
  const { index, name, time } = dossier;
  const object = (await dossier.stored())?.value;
  const [request] = object ? [] : await dossier.requests();
  const kind = (object ? kindOf(object)?.toLowerCase() : request?.kind) ?? "";
  const namespace = textAt(object, "metadata", "namespace") ?? request?.namespace ?? dossier.namespace;
  return kind === "" ? dossier : dossierOf(index, { kind, namespace, name, time });
}

async function gapsOf(dossier: Dossier): Promise<string[]> {
  const { index, kind } = dossier;
  const isStored = (await dossier.stored()) !== null;
  const tooLarge = index.files.filter(({ content, textSize }) => content === "objects" && textSize > LARGEST_DUMP);
  const where =
    requestLogs(index).length > 0
      ? "The API server's logs have no request for it"
      : "The run has no audit or request log";
  return [
    !isStored && "No dump in this run has the object, so this is only what the logs say of it.",
    !isStored &&
      tooLarge.length > 0 &&
      `Not read, being over ${formatBytes(LARGEST_DUMP)}: ${listed(
        tooLarge.map(({ path }) => path),
        3,
      )}.`,
    (await dossier.requests()).length === 0 && `${where}, so who changed it is unknown.`,
    kind === "pod" && logsOf(dossier).length === 0 && "The run has no log of its containers.",
    !index.complete && "The run is still being scanned, so some of this may be missing.",
  ].filter((note) => typeof note === "string");
}

/** The API server may speak of an object for which it logged no request. */
async function isNamed({ index, name, mentions }: Dossier): Promise<boolean> {
  if ((await mentions()).length > 0) return true;
  return (await index.readEntries({ ids: [name], files: requestLogs(index), limit: 1 })).entries.length > 0;
}
