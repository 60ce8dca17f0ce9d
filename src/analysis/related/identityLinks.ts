import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, valuesOf } from "../entities";
import { signatureOfEntry } from "../episodes";
import { deletionOf, lifeEntries } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { podSteps } from "../lifecycle/steps";
import { isComponentLog } from "../runFiles";
import { COPY_SHARE, type Link } from "./link";
import type { Subject } from "./subject";

/** What a step's last line is, where it gives out an id or ends the pod's story. */
const ENDINGS: Partial<Record<StepName, string>> = {
  scheduled: "kubelet receives the pod",
  sandbox: "The sandbox gets its id",
  create: "The container gets its id",
  exit: "kubelet sees the container's exit",
};
const STEP_SCORES: Partial<Record<StepName, number>> = { scheduled: 0.88, sandbox: 0.75, stop: 0.6 };
const SCORE = {
  otherStep: 0.45,
  /** A refused connection is best answered by who listens on the port, and by when that listener was stopped. */
  listener: 1.6,
  listenersStop: 0.9,
  sameId: 0.9,
  firstError: 0.92,
  deletion: { justThen: 0.9, otherwise: 0.5 },
};
const SHARE = { endOfStep: 0.9, perFurtherPod: 0.9 };
const JUST_THEN_MS = 5000;

/** The lines that place a pod and give out its ids, whatever their level. */
export function identityLinks(index: RunIndex, subject: Subject): Link[] {
  return subject.pods.flatMap((pod, position) =>
    [
      ...stepLinks(index, subject, pod),
      ...listenerLinks(index, subject, pod),
      ...deletionLinks(index, subject, pod),
      ...firstErrorLinks(index, pod),
    ].map((link) => {
      const share = isComponentLog(index, link.mark.file) ? 1 : COPY_SHARE;
      return { ...link, score: link.score * share * SHARE.perFurtherPod ** position };
    }),
  );
}

function stepLinks(index: RunIndex, { entities }: Subject, pod: Pod): Link[] {
  const ids = valuesOf(entities, "container", "sandbox");
  return podSteps(index, pod).flatMap(({ name, rule, start, end, failed }) => {
    const score =
      name === "stop" && entities.some(isPort) ? SCORE.listenersStop : (STEP_SCORES[name] ?? SCORE.otherStep);
    const opening = podLink(start, rule.opening, score, name);
    const ending = failed ? undefined : ENDINGS[name];
    if (!end || !ending) return [opening];
    const closing = podLink(end, ending, score * SHARE.endOfStep, name);
    const namesTheId = entitiesOf(end).some(({ value }) => ids.includes(value));
    return [opening, namesTheId ? { ...closing, reason: "same id", score: SCORE.sameId } : closing];
  });
}

function listenerLinks(index: RunIndex, { entities }: Subject, pod: Pod): Link[] {
  const addresses = entities.filter(isPort).map(({ value }) => value);
  const port = lifeEntries(pod, index).find(({ about }) => about?.some(({ value }) => addresses.includes(value)));
  if (!port) return [];
  return [{ ...podLink(port, "The pod that listens on this port", SCORE.listener, "port"), reason: "same address" }];
}

function deletionLinks(index: RunIndex, { mark }: Subject, pod: Pod): Link[] {
  const deleted = deletionOf(index, pod);
  if (!deleted) return [];
  const isJustThen = Math.abs((deleted.time ?? 0) - (mark.time ?? 0)) < JUST_THEN_MS;
  const score = SCORE.deletion[isJustThen ? "justThen" : "otherwise"];
  return [podLink(deleted, "kubelet is told to delete the pod", score, "deleted")];
}

/** Where a search for the pod's name would lead: the first error that names it in each component's log. */
function firstErrorLinks(index: RunIndex, pod: Pod): Link[] {
  const byFile = new Map<string, Link>();
  for (const entry of lifeEntries(pod, index)) {
    if (entry.level !== "error" || byFile.has(entry.file) || !isComponentLog(index, entry.file)) continue;
    const signature = signatureOfEntry(index, entry);
    if (signature?.role === "noise" || !entitiesOf(entry).some(({ kind }) => kind === "pod")) continue;
    const what = signature?.title ?? "The pod's first error in this log";
    const first = podLink(entry, what, SCORE.firstError, `first error ${entry.file}`);
    byFile.set(entry.file, { ...first, signature: signature?.id ?? null });
  }
  return [...byFile.values()];
}

function podLink(mark: Entry, what: string, score: number, sort: string): Link {
  return { mark, signature: null, what, reason: "same pod", score, sort };
}

function isPort({ kind, value }: Entity): boolean {
  return kind === "address" && /(^[\d.]+|\]):\d+$/.test(value);
}
