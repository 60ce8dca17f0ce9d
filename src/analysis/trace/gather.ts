import { type EntryQuery, holdsEntries, type IndexedFile, type RunIndex } from "../../indexing/runIndex";
import { distinct, groupBy } from "../../model/collections";
import type { Entry, TimeWindow } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import { compareMarks } from "../../model/places";
import { holds } from "../../model/windows";
import { isNodeDaemon } from "../clues/components";
import type { Pause } from "../pause";
import { controlPlaneNodes } from "../runFiles";
import type { Claimed, Subject } from "./subject";
import { untiedIdSubject } from "./untiedIds";

/** The entries about a subject, in time order. A cut keeps warnings and errors first, then the earliest. */
export async function gather(
  index: RunIndex,
  subject: Subject,
  limit: number,
  pause: Pause,
): Promise<{ claimed: Claimed[]; total: number }> {
  const kept: Claimed[] = [];
  const weak: Claimed[] = [];
  const lives = new Map<Pod | null, TimeWindow>();
  let total = 0;
  const trim = (): unknown => kept.sort((a, b) => troubleOf(b) - troubleOf(a) || inTraceOrder(a, b)).splice(limit);
  const keep = (claimed: Claimed): void => {
    total++;
    if (kept.push(claimed) > 2 * limit) trim();
  };

  const [nearby, ...elsewhere] = searchesFor(index, subject);
  for await (const entry of findAll(index, [nearby, ...elsewhere], pause)) {
    const claim = subject.claim(entry);
    if (claim?.weak && weak.length < limit) weak.push({ entry, pod: claim.pod });
    if (!claim || claim.weak) continue;
    keep({ entry, pod: claim.pod });
    if (entry.time === null) continue;
    const { from, to } = lives.get(claim.pod) ?? { from: entry.time, to: entry.time };
    lives.set(claim.pod, { from: Math.min(from, entry.time), to: Math.max(to, entry.time) });
  }

  const untied = untiedIdSubject(index, subject.followsIds ? kept : []);
  for await (const entry of findAll(index, [{ ...nearby, needles: untied.needles }], pause)) {
    const claim = subject.claim(entry) ? null : untied.claim(entry);
    if (claim) keep({ entry, pod: claim.pod });
  }

  // Before and after a pod's life, its address may have been that of a pod that the run never names.
  for (const { entry, pod } of weak) {
    const life = lives.get(pod);
    if (life && entry.time !== null && holds(life, entry.time)) keep({ entry, pod });
  }
  trim();
  return { claimed: kept.sort(inTraceOrder), total };
}

async function* findAll(index: RunIndex, searches: EntryQuery[], pause: Pause): AsyncGenerator<Entry> {
  for (const search of searches.filter(({ needles }) => needles?.length)) {
    await pause();
    for await (const entry of index.find(search)) {
      yield entry;
      await pause();
    }
  }
}

/** Other workers' own daemons never learn a pod's ids, and are most of a large run, so there its name will do. */
function searchesFor(index: RunIndex, { needles, pods, followsIds }: Subject): [EntryQuery, ...EntryQuery[]] {
  if (!followsIds || pods.some(({ node }) => node === null)) return [{ needles }];
  const nearNodes = new Set([null, ...pods.map(({ node }) => node), ...controlPlaneNodes(index)]);
  const files = index.files.filter(holdsEntries);
  const isFar = (file: IndexedFile): boolean => !nearNodes.has(file.node) && isNodeDaemon(file.component);
  const pathsOf = (some: IndexedFile[]): string[] => some.map(({ path }) => path);
  const names = distinct(pods.map(({ name }) => name));
  const far = [...groupBy(files.filter(isFar), ({ node }) => node).values()];
  return [
    { needles, files: pathsOf(files.filter((file) => !isFar(file))) },
    ...far.map((ofNode) => ({ needles: names, files: pathsOf(ofNode) })),
  ];
}

function troubleOf({ entry: { level } }: Claimed): number {
  return Number(isProblem(level));
}

function inTraceOrder(a: Claimed, b: Claimed): number {
  return compareMarks(a.entry, b.entry);
}
