import { compareTimes, groupBy } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { RunFile } from "../../model/run";
import type { Catalogue } from "../../signatures/catalogue";
import type { Burst, Spot } from "../facts";
import { joinEntities, pauseBetween, quietGapMs } from "../ask/bursts";
import type { Part, ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

/** A back-off doubles its pause, up to five minutes, and an informer's jitter may double that again. */
const BACK_OFF_GROWTH = 4;
const SLOWEST_RHYTHM_MS = 6 * 60_000;
/** A rhythm goes on with a repeat or two. A sudden flood of them is news. */
const MAX_BEAT_REPEATS = 3;

/** The episodes that the bursts of a file's parts make, in line order. */
export function episodesOf(
  file: ScannedFile,
  found: readonly [Part, Burst[]][],
  names: NodeNames,
  catalogue: Catalogue,
): Episode[] {
  const { path } = file.file;
  const about = podEntities(file.file);
  const bursts = found.flatMap(([part, ofPart]) => ofPart.map((burst) => inFile(burst, part)));
  if (file.survey.content === "objects") bursts.sort((a, b) => compareTimes(a.first.time, b.first.time));
  const wasSplitByParts = (open: Burst, next: Burst): boolean =>
    (pauseBetween(open.last, next.first) ?? 0) <= quietGapMs(open, catalogue);
  return [...groupBy(bursts, ({ key }) => key).values()]
    .flatMap((repeats) => joinWhile(joinWhile(repeats, wasSplitByParts), keepsRhythm))
    .sort((a, b) => a.first.line - b.first.line)
    .map((burst) => ({
      signature: burst.signature,
      fields: burst.fields,
      template: burst.template,
      shape: burst.shape,
      level: burst.level,
      node: names.writerOf(file, burst.host),
      component: burst.component,
      entities: joinEntities(burst.entities, about),
      first: { file: path, ...burst.first },
      last: { file: path, ...burst.last },
      count: burst.count,
      ...(burst.counted && { counted: true }),
    }));
}

/** What every entry of a container's log is about. */
export function podEntities({ pod }: RunFile): Entity[] {
  if (!pod) return [];
  const entities: Entity[] = [
    { kind: "pod", value: pod.namespace === null ? pod.name : `${pod.namespace}/${pod.name}` },
  ];
  if (pod.uid !== null) entities.push({ kind: "uid", value: pod.uid });
  if (pod.containerId !== null) entities.push({ kind: "container", value: pod.containerId });
  return entities;
}

function inFile(burst: Burst, { linesBefore }: Part): Burst {
  const moved = ({ line, time }: Spot): Spot => ({ line: line + linesBefore, time });
  return { ...burst, first: moved(burst.first), last: moved(burst.last) };
}

function joinWhile(bursts: Burst[], belongs: (open: Burst, next: Burst, afterNext?: Burst) => boolean): Burst[] {
  const joined: Burst[] = [];
  bursts.forEach((next, index) => {
    const open = joined.at(-1);
    if (!open || !belongs(open, next, bursts[index + 1])) {
      joined.push(next);
      return;
    }
    open.lastPauseMs = next.count > 1 ? next.lastPauseMs : pauseBetween(open.last, next.first);
    if (next.last.line > open.last.line) open.last = next.last;
    open.count += next.count;
  });
  return joined;
}

/** Two lone entries are no rhythm, so they stay apart unless a third follows at a like distance. */
function keepsRhythm(open: Burst, next: Burst, afterNext?: Burst): boolean {
  const pause = pauseBetween(open.last, next.first) ?? 0;
  if (pause > SLOWEST_RHYTHM_MS || next.count > MAX_BEAT_REPEATS) return false;
  if (open.lastPauseMs !== null) return pause <= open.lastPauseMs * BACK_OFF_GROWTH;
  const following = afterNext && next.count === 1 ? pauseBetween(next.last, afterNext.first) : null;
  return following !== null && following <= pause * BACK_OFF_GROWTH && pause <= following * BACK_OFF_GROWTH;
}
