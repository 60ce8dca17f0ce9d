import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Section } from "../../model/failure";
import { formatClock, formatCount, shorten } from "../../model/format";
import type { PickKind } from "../../model/navigation";
import { valuesOf } from "../entities";
import { signatureOf } from "../episodes";
import { memoizeByPair } from "../memo";
import type { Searchable } from "../search/fuzzy";
import { idsOf } from "../trace/spelling";
import { podName } from "../wording";
import { sourceLabel } from "./sourceLabel";

const MAX_LABEL_LENGTH = 200;

export interface PickRow extends Searchable {
  kind: PickKind;
  label: string;
  description: string;
  mark: Mark;
  entity?: Entity;
}

type Draft = Omit<PickRow, "kind" | "text"> & { keywords?: string };

const DRAFTS: Record<PickKind, (index: RunIndex) => Draft[]> = {
  failure: failures,
  episode: episodes,
  test: tests,
  entity: entities,
  signature: signatures,
};

/** The rows of one kind, most telling first. They are built on the first key and kept as long as the index is. */
export const pickRows = memoizeByPair((index: RunIndex, kind: PickKind): PickRow[] =>
  DRAFTS[kind](index).map(({ label, description, mark, entity, ids, keywords = "" }) => ({
    kind,
    label: shorten(label, MAX_LABEL_LENGTH),
    description,
    mark,
    entity,
    ids,
    text: `${label} ${keywords}`.toLowerCase(),
  })),
);

function failures(index: RunIndex): Draft[] {
  return index.failures.map(({ test, flaky, attempts: [first] }) => ({
    label: test,
    description: flaky ? "flaky" : "failed",
    mark: first.at,
    keywords: `failed ${first.message.slice(0, MAX_LABEL_LENGTH)}`,
  }));
}

function episodes(index: RunIndex): Draft[] {
  return index
    .episodes()
    .map((episode) => ({ episode, gravity: gravityOf(index, episode) }))
    .sort((a, b) => b.gravity - a.gravity)
    .map(({ episode }) => {
      const { template, first, count } = episode;
      const source = sourceLabel(index, first.file, episode);
      const [subject] = valuesOf(episode.entities, "pod", "node", "object");
      const clock = first.time === null ? undefined : formatClock(new Date(first.time).toISOString());
      const title = signatureOf(index, episode)?.title;
      return {
        label: title ?? template,
        description: [subject, source, clock, count > 1 && formatCount(count, "time")].filter(Boolean).join(" · "),
        mark: first,
        keywords: `${subject ?? ""} ${source} ${title === undefined ? "" : template.slice(0, MAX_LABEL_LENGTH)}`,
      };
    });
}

/** Only the order of the numbers matters. */
function gravityOf(index: RunIndex, episode: Episode): number {
  const { level } = episode;
  const known = signatureOf(index, episode);
  if (known?.role === "noise") return 0;
  if (known?.role === "context" || known?.harmlessAtStartup) return 1;
  if (known?.role === "cause" || level === "fatal") return 5;
  if (known) return 4;
  return level === "error" ? 3 : 2;
}

function tests(index: RunIndex): Draft[] {
  const failed = new Set(index.failures.map(({ test }) => test));
  const draftsOf = (file: string, { name, status, fromLine, window, children }: Section): Draft[] => {
    const below = children.flatMap((child) => draftsOf(file, child));
    if (status === "step" || failed.has(name)) return below;
    return [{ label: name, description: status, mark: { file, line: fromLine, time: window?.from ?? null } }, ...below];
  };
  return index.files.flatMap(({ path }) => index.sections(path).flatMap((section) => draftsOf(path, section)));
}

function entities(index: RunIndex): Draft[] {
  const firstMarks = new Map<string | null, Mark>(index.streams.map(({ node, first }) => [node, first]));
  const others = new Map<string, Draft>();
  for (const { entities: named, first } of index.episodes()) {
    for (const entity of named) {
      if (entity.kind === "node" && !firstMarks.has(entity.value)) firstMarks.set(entity.value, first);
      if ((entity.kind !== "object" && entity.kind !== "image") || others.has(entity.value)) continue;
      others.set(entity.value, { label: entity.value, description: entity.kind, mark: first, entity });
    }
  }
  const nodes = index.identity.nodes().flatMap(({ name, aliases, addresses }): Draft[] => {
    const mark = firstMarks.get(name) ?? index.identity.podsOn(name)[0]?.firstSeen;
    const ids = [...aliases, ...addresses].join(" ").toLowerCase();
    return mark ? [{ label: name, description: "node", mark, entity: { kind: "node", value: name }, ids }] : [];
  });
  const pods = index.identity.pods().map((pod): Draft => {
    const [label, uid] = [podName(pod), pod.uids[0]];
    return {
      label,
      description: [pod.node === null ? "pod" : `pod on ${pod.node}`, uid].filter(Boolean).join(" · "),
      mark: pod.firstSeen,
      entity: uid === undefined ? { kind: "pod", value: label } : { kind: "uid", value: uid },
      ids: [...idsOf(pod), ...pod.addresses].join(" "),
    };
  });
  return [...nodes, ...pods, ...others.values()];
}

/** Only those that the run matches, since a row has to lead somewhere. */
function signatures(index: RunIndex): Draft[] {
  const seen = new Map<string, { mark: Mark; count: number }>();
  for (const { signature, first, count } of index.episodes()) {
    if (signature === null) continue;
    const before = seen.get(signature) ?? { mark: first, count: 0 };
    const earlier = (first.time ?? Infinity) < (before.mark.time ?? Infinity);
    seen.set(signature, { mark: earlier ? first : before.mark, count: before.count + count });
  }
  return [...seen].map(([id, { mark, count }]) => ({
    label: id,
    description: `${index.catalogue.get(id)?.title ?? "signature"} · ${formatCount(count, "time")}`,
    mark,
  }));
}
