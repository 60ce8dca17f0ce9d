import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Section } from "../../model/failure";
import { formatClock, formatCount, shorten } from "../../model/format";
import type { Pod } from "../../model/identity";
import { memoize, memoizeByPair } from "../../model/memo";
import type { PickKind } from "../../model/navigation";
import { podsNamed, valuesOf } from "../entities";
import { signatureOf } from "../episodes";
import { byTime } from "../place";
import type { Searchable } from "../search/fuzzy";
import { idsOf } from "../trace/spelling";
import { podName } from "../wording";
import { sourceLabel } from "./sourceLabel";
import { entityOfPod, podsOfAttempt } from "./traceable";

const MAX_LABEL_LENGTH = 200;
/** The gravity of an error that no signature knows. */
const LEAST_TROUBLE = 3;

/** What logs word in several ways, and people search for in any of them. */
const SPELLINGS = [
  { said: /timed? ?out|deadline ?exceeded/, typed: "timeout or timed out" },
  { said: /\bnot ?ready/, typed: "notready or not ready" },
  { said: /out of memory|\boom/, typed: "oom or out of memory" },
];

export interface PickRow extends Searchable {
  kind: PickKind;
  label: string;
  description: string;
  mark: Mark;
  entity?: Entity;
}

type Draft = Omit<PickRow, "kind" | "name" | "text"> & { keywords?: string };

const DRAFTS: Record<PickKind, (index: RunIndex) => Draft[] | Promise<Draft[]>> = {
  failure: failures,
  episode: episodes,
  test: tests,
  entity: entities,
  signature: signatures,
};

const allEpisodes = memoize((index: RunIndex) => index.readEpisodes());

/** The rows of one kind, most telling first. They are built on the first key and kept as long as the index is. */
export const pickRows = memoizeByPair(async (index: RunIndex, kind: PickKind): Promise<PickRow[]> =>
  (await DRAFTS[kind](index)).map(({ label, description, mark, entity, ids, keywords = "" }) => ({
    kind,
    label: shorten(label, MAX_LABEL_LENGTH),
    description,
    mark,
    entity,
    ids,
    name: searchable(label),
    text: searchable(`${label}\n${keywords}`),
  })),
);

/** Lower case, with the other spellings of what it says on lines of their own. */
function searchable(text: string): string {
  const lower = text.toLowerCase();
  return [lower, ...SPELLINGS.filter(({ said }) => said.test(lower)).map(({ typed }) => typed)].join("\n");
}

function failures(index: RunIndex): Draft[] {
  return index.failures.map(({ test, flaky, attempts: [first] }) => ({
    label: test,
    description: flaky ? "flaky" : "failed",
    mark: first.at,
    keywords: `failed ${first.message.slice(0, MAX_LABEL_LENGTH)}`,
  }));
}

async function episodes(index: RunIndex): Promise<Draft[]> {
  return (await allEpisodes(index))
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
  return level === "error" ? LEAST_TROUBLE : 2;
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

async function entities(index: RunIndex): Promise<Draft[]> {
  const firstMarks = new Map<string | null, Mark>(index.streams.map(({ node, first }) => [node, first]));
  const others = new Map<string, Draft>();
  for (const { entities: named, first } of await allEpisodes(index)) {
    for (const entity of named) {
      if (entity.kind === "node" && !firstMarks.has(entity.value)) firstMarks.set(entity.value, first);
      if ((entity.kind !== "object" && entity.kind !== "image") || others.has(entity.value)) continue;
      others.set(entity.value, { label: entity.value, description: entity.kind, mark: first, entity });
    }
  }
  const ranked = await podsByTrouble(index);
  for (const { pod } of ranked) if (!firstMarks.has(pod.node)) firstMarks.set(pod.node, pod.firstSeen);
  const nodes = index.identity.nodes().flatMap(({ name, aliases, addresses }): Draft[] => {
    const mark = firstMarks.get(name);
    const ids = [...aliases, ...addresses].join(" ").toLowerCase();
    return mark ? [{ label: name, description: "node", mark, entity: { kind: "node", value: name }, ids }] : [];
  });
  const pods = ranked.map(({ pod, trouble }): Draft => ({
    label: podName(pod),
    description: [pod.node === null ? "pod" : `pod on ${pod.node}`, trouble, pod.uids[0]].filter(Boolean).join(" · "),
    mark: pod.firstSeen,
    entity: entityOfPod(pod),
    ids: [...idsOf(pod), ...pod.addresses].join(" "),
  }));
  return [...nodes, ...pods, ...others.values()];
}

/** The pods of failed tests come first, then those with the gravest lines, and then the newest. */
async function podsByTrouble(index: RunIndex): Promise<{ pod: Pod; trouble?: string }[]> {
  const pods = await index.readPods();
  const worst = new Map<Pod, { gravity: number; trouble?: string }>();
  for (const episode of await allEpisodes(index)) {
    const gravity = gravityOf(index, episode);
    if (gravity < LEAST_TROUBLE) continue;
    for (const pod of podsNamed(index, episode.entities, episode.first.time)) {
      if (gravity > (worst.get(pod)?.gravity ?? 0))
        worst.set(pod, { gravity, trouble: signatureOf(index, episode)?.title });
    }
  }
  const failed = new Set(
    (await Promise.all(index.failures.map(({ attempts }) => podsOfAttempt(index, attempts[0])))).flat(),
  );
  return pods
    .map((pod) => ({ pod, gravity: 0, ...worst.get(pod), failed: Number(failed.has(pod)) }))
    .sort((a, b) => b.failed - a.failed || b.gravity - a.gravity || byTime(b.pod.firstSeen, a.pod.firstSeen));
}

/** Only those that the run matches, since a row has to lead somewhere. */
async function signatures(index: RunIndex): Promise<Draft[]> {
  const seen = new Map<string, { mark: Mark; count: number }>();
  for (const { signature, first, count } of await allEpisodes(index)) {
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
