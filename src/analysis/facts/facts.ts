import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { isWrite, requestIn } from "../../log/requests";
import type { Cause, Evidence } from "../../model/answers";
import { distinct, getOrAdd } from "../../model/collections";
import type { RunProfile } from "../../model/comparison";
import type { Entity } from "../../model/entry";
import type { Fact, FactCall } from "../../model/facts";
import type { Measurement } from "../../model/measurements";
import { subjectOf } from "../describe/describe";
import { type Dossier, dossierOf } from "../describe/dossier";
import { OBJECT_TOPICS, type ObjectTopic } from "../describe/topics";
import { entitiesOf, partsOf, valuesOf } from "../entities";
import { latencyFacts, memoryFacts } from "../measurements/growth";
import { measurementsOf } from "../measurements/read";
import { stackFacts } from "../stacks/inCause";
import { adviceFor } from "./advice";
import { callsOf } from "./calls";
import { lookUp } from "./lookUp";
import { busiestWrites, lastWrites } from "./writes";

/** Causes further down are seldom read, and each costs a search. */
const CAUSES_WITH_FACTS = 5;
const MOST_FACTS = 12;
const MOST_NODES = 20;
const MOST_OBJECTS = 2;

/** Takes the next step for each cause: adds the facts that its lines call for, and fits its advice to the run. */
export async function withFacts(
  index: RunIndex,
  causes: readonly Cause[],
  baseline: RunProfile | null,
): Promise<Cause[]> {
  const dossiers = new Map<string, Dossier>();
  const earlier = baseline?.measurements ?? [];
  const completed: Cause[] = [];
  for (const [position, cause] of causes.entries()) {
    const key = `facts ${JSON.stringify([cause, earlier])}`;
    const facts =
      position < CAUSES_WITH_FACTS
        ? await index.remembered(key, () => factsOf({ index, cause, earlier, dossiers }))
        : [];
    completed.push({ ...cause, facts, next: cause.next && adviceFor(index, cause.next, cause) });
  }
  return completed;
}

interface Inquiry {
  index: RunIndex;
  cause: Cause;
  /** The baseline's. */
  earlier: readonly Measurement[];
  /** Causes often share a pod or a node. */
  dossiers: Map<string, Dossier>;
}

async function factsOf(inquiry: Inquiry): Promise<Fact[]> {
  const { index, cause } = inquiry;
  const facts = stackFacts(index, cause);
  const answered = new Set<FactCall>();
  for (const [position, evidence] of cause.evidence.entries()) {
    for (const call of callsAt(inquiry, evidence, position)) {
      if (answered.has(call)) continue;
      const found = await answer(inquiry, call, evidence);
      if (found.length > 0) answered.add(call);
      facts.push(...found);
    }
  }
  return uniqBy(facts, ({ text, at }) => `${text} ${at?.line}`).slice(0, MOST_FACTS);
}

function callsAt({ index, cause }: Inquiry, { file, line, signature }: Evidence, position: number): FactCall[] {
  const ids = distinct([position === 0 ? cause.signature : null, signature]);
  const calls = ids.flatMap((id) => index.catalogue.get(id) ?? []).flatMap(callsOf);
  const entry = index.entryAt(file, line);
  const request = requestIn(entry?.message ?? "");
  // Of a request, and of a state in a dump, anyone first asks who did it.
  const [held] = position === 0 && signature === null ? (entry?.about ?? []) : [];
  const kind = request && isWrite(request) ? request.kind : held?.kind;
  if (kind) calls.unshift(kind === "pod" || kind === "node" ? `${kind}.changes` : "object.changes");
  if (cause.explains.some((failure) => index.failures[failure]?.kind === "measurement")) calls.push("run.latency");
  return calls;
}

async function answer(inquiry: Inquiry, call: FactCall, evidence: Evidence): Promise<Fact[]> {
  const { index, cause, earlier, dossiers } = inquiry;
  const entry = index.entryAt(evidence.file, evidence.line);
  const time = entry?.time ?? null;
  if (call === "run.writes") return busiestWrites(index, time);
  if (call === "run.memory") return memoryFacts(measurementsOf(index), earlier);
  if (call === "run.latency") {
    const messages = cause.explains.map((failure) => index.failures[failure]?.attempts[0].message);
    return latencyFacts(measurementsOf(index), earlier, [...messages, evidence.text].join("\n"));
  }

  const named = entry ? entitiesOf(entry) : [];
  const open = async (entity: Entity): Promise<Dossier> => {
    await index.readPods({ entities: [entity] });
    const subject = subjectOf(index, entity, time);
    const key = [subject.kind, subject.namespace, subject.name, subject.pod?.uids[0]].join();
    return { ...getOrAdd(dossiers, key, () => dossierOf(index, subject)), time, troubleOnly: true };
  };
  if (typeof call === "string") {
    const facts: Fact[] = [];
    for (const entity of subjectsOf(inquiry, call, named))
      facts.push(...(await OBJECT_TOPICS[call][1](await open(entity))));
    return facts;
  }
  const pod = podMeant(cause, named);
  if ("writesTo" in call) {
    const namespaces = [...named, ...(pod ? [pod] : [])].map((one) =>
      one.kind === "namespace" ? one.value : partsOf(one).namespace,
    );
    return lastWrites(index, call, time, namespaces.filter(Boolean));
  }
  const node = cause.node ?? entry?.node ?? null;
  return lookUp(index, call, { pod: call.of === "pod" && pod ? await open(pod) : null, node, time });
}

function subjectsOf({ index, cause }: Inquiry, topic: ObjectTopic, named: readonly Entity[]): Entity[] {
  if (topic.startsWith("pod.")) return [podMeant(cause, named) ?? []].flat();
  if (topic.startsWith("object.")) return named.filter(({ kind }) => kind === "object").slice(0, MOST_OBJECTS);
  const own = cause.node ?? valuesOf(named, "node")[0];
  // A pod that no node takes has no node of its own.
  const all = topic === "node.taints" ? index.identity.nodes().slice(0, MOST_NODES) : [];
  return (own === undefined ? all.map(({ name }) => name) : [own]).map((value) => ({ kind: "node", value }));
}

/** A line about one pod, such as a crashing add-on, may be the cause of another's trouble. */
function podMeant({ pod }: Cause, named: readonly Entity[]): Entity | undefined {
  const own = named.filter(({ kind }) => kind === "pod" || kind === "uid");
  const isAboutOne = own.length > 0 && own.length <= 2;
  return isAboutOne || pod === null ? own[0] : { kind: "pod", value: pod };
}
