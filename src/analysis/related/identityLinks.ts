import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { deletionOf, entitiesOf, lifeEntries } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { isComponentLog, podSteps } from "../lifecycle/steps";
import type { Link, Subject } from "./subject";

/** What a step's last line is, where it gives out an id or ends the pod's story. */
const ENDINGS: Partial<Record<StepName, string>> = {
  scheduled: "kubelet receives the pod",
  sandbox: "The sandbox gets its id",
  create: "The container gets its id",
  exit: "kubelet sees the container's exit",
};
const STEP_SCORES: Partial<Record<StepName, number>> = { scheduled: 0.88, sandbox: 0.75, stop: 0.6 };

/** The lines that place a pod and give out its ids, whatever their level. */
export function identityLinks(index: RunIndex, subject: Subject): Link[] {
  return subject.pods.flatMap((pod, position) =>
    [...stepLinks(index, subject, pod), ...mentionLinks(index, subject, pod), ...firstErrorLinks(index, pod)].map(
      (link) => ({
        ...link,
        score: link.score * 0.9 ** position,
      }),
    ),
  );
}

function stepLinks(index: RunIndex, { entities }: Subject, pod: Pod): Link[] {
  const ids = entities.flatMap(({ kind, value }) => (kind === "container" || kind === "sandbox" ? [value] : []));
  return podSteps(index, pod).flatMap(({ name, rule, start, end, failed }) => {
    // A refused connection is best answered by when its listener was stopped.
    const score = name === "stop" && entities.some(isPort) ? 0.9 : (STEP_SCORES[name] ?? 0.45);
    const ending = failed ? undefined : ENDINGS[name];
    const namesTheId = end !== null && entitiesOf(end).some(({ value }) => ids.includes(value));
    return [
      link(index, start, rule.opening, "same pod", score, name),
      ...(end && ending
        ? [link(index, end, ending, namesTheId ? "same id" : "same pod", namesTheId ? 0.9 : score * 0.9, name)]
        : []),
    ];
  });
}

/** A pod's deletion, the port that it listens on, and what another log says of it at the same moment. */
function mentionLinks(index: RunIndex, { mark, entities }: Subject, pod: Pod): Link[] {
  const entries = lifeEntries(pod, index);
  const addresses = entities.filter(isPort).map(({ value }) => value);
  const port = entries.find(({ about }) => about?.some(({ value }) => addresses.includes(value)));
  const deleted = deletionOf(index, pod);
  return [
    ...(port ? [link(index, port, "The pod that listens on this port", "same address", 1.6, "port")] : []),
    ...(deleted
      ? [
          link(
            index,
            deleted,
            "kubelet is told to delete the pod",
            "same pod",
            Math.abs((deleted.time ?? 0) - (mark.time ?? 0)) < 5000 ? 0.9 : 0.5,
            "deleted",
          ),
        ]
      : []),
  ];
}

/** Where a search for the pod's name would lead: the first error that names it in each component's log. */
function firstErrorLinks(index: RunIndex, pod: Pod): Link[] {
  const byFile = new Map<string, Link>();
  for (const entry of lifeEntries(pod, index)) {
    if (entry.level !== "error" || byFile.has(entry.file) || !isComponentLog(index, entry.file)) continue;
    const signature = index.catalogue.match(entry.message, entry.component)?.signature;
    if (signature?.role === "noise" || !entitiesOf(entry).some(({ kind }) => kind === "pod")) continue;
    const first = link(
      index,
      entry,
      signature?.title ?? "The pod's first error in this log",
      "same pod",
      0.92,
      `first error ${entry.file}`,
    );
    byFile.set(entry.file, { ...first, signature: signature?.id ?? null });
  }
  return [...byFile.values()];
}

function link(index: RunIndex, entry: Entry, what: string, reason: string, score: number, sort: string): Link {
  return {
    mark: entry,
    signature: null,
    what,
    reason,
    score: score * (isComponentLog(index, entry.file) ? 1 : 0.6),
    sort,
  };
}

function isPort({ kind, value }: Entity): boolean {
  return kind === "address" && /(^[\d.]+|\]):\d+$/.test(value);
}
