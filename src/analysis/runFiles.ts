import type { RunIndex } from "../indexing/runIndex";
import { distinct, groupBy } from "../model/collections";
import type { Entry } from "../model/entry";
import type { Episode, LogStream } from "../model/episode";
import type { Attempt, Failure } from "../model/failure";
import { memoize } from "../model/memo";
import { windowAround } from "../model/windows";

/** The logs that hold a node's lines. With null: objects, the build log and the other files of no node. */
export function filesOfNode(index: RunIndex, node: string | null): string[] {
  if (node !== null) return filesOf(streamsOn(index, node));
  const ofNodes = new Set(index.streams.flatMap((stream) => (stream.node === null ? [] : stream.files)));
  return index.files
    .filter(({ path, node, content }) => content === "objects" || (content === "log" && !node && !ofNodes.has(path)))
    .map(({ path }) => path);
}

export function filesOfComponent(index: RunIndex, component: string): string[] {
  return filesOf(index.streams.filter((stream) => stream.component === component));
}

export function streamsOn(index: RunIndex, node: string | null): readonly LogStream[] {
  return streamsByNode(index).get(node) ?? [];
}

/** The log that an episode is part of. */
export function streamOf(index: RunIndex, { node, component, first }: Episode): LogStream | undefined {
  return streamsOn(index, node).find((stream) => stream.component === component && stream.files.includes(first.file));
}

/** A program's own log, and no test's output, which holds copies of other logs. */
export function isComponentLog(index: RunIndex, path: string): boolean {
  const file = index.file(path);
  return file?.content === "log" && file.component !== "build-log" && index.sections(path).length === 0;
}

/** The entries that have a line in a range, even if they begin above it. */
export function* entriesBetween(index: RunIndex, file: string, fromLine: number, toLine: number): Iterable<Entry> {
  for (const entry of index.entries(file, { fromLine: index.entryAt(file, fromLine)?.startLine ?? fromLine })) {
    if (entry.startLine > toLine) return;
    yield entry;
  }
}

export const controlPlaneNodes = memoize((index: RunIndex): string[] =>
  index.identity.nodes().flatMap((node) => (node.controlPlane ? [node.name] : [])),
);

/**
 * When an attempt failed. A script's error has no time of its own, and may come minutes after the last line that has.
 * The nodes' logs are collected next.
 */
export function timeOfFailure(index: RunIndex, { kind }: Failure, attempt: Attempt): number | null {
  const { at, aftermathLine = attempt.block.toLine } = attempt;
  const isScripts = (kind === "job" || kind === "step") && index.file(at.file)?.content === "log";
  const isUndated = isScripts && [at.line, aftermathLine].every((line) => !index.entryAt(at.file, line)?.time);
  return isUndated ? Math.max(at.time ?? 0, endOfNodeLogs(index) ?? 0) || null : at.time;
}

const endOfNodeLogs = memoize(
  (index: RunIndex) =>
    windowAround(index.streams.map(({ node, last }) => (node === null ? null : last.time)))?.to ?? null,
);

const streamsByNode = memoize((index: RunIndex) => groupBy(index.streams, ({ node }) => node));

function filesOf(streams: readonly LogStream[]): string[] {
  return distinct(streams.flatMap((stream) => stream.files));
}
