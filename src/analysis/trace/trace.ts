import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import type { Entry } from "../../model/entry";
import { formatCount } from "../../model/format";
import type { Pod } from "../../model/identity";
import { sortingTime } from "../../model/places";
import type { Trace, TracedPod, TraceEntry, TraceRequest } from "../../model/trace";
import { readLives } from "../lifecycle/podEntries";
import { podStory } from "../lifecycle/story";
import { pickRows } from "../navigation/pickRows";
import { sourceLabel } from "../navigation/sourceLabel";
import type { Pause } from "../pause";
import { placeOf } from "../place";
import { fuzzyFilter } from "../search/fuzzy";
import { oneLine, podName } from "../wording";
import { gather } from "./gather";
import { resolveSubject } from "./resolveSubject";
import type { Claimed, Subject } from "./subject";

const DEFAULT_LIMIT = 10_000;
const MAX_PODS_WITH_STEPS = 10;
const MAX_SUMMARY_LENGTH = 2000;

/** Every entry about a pod, node, namespace, address or other object, under any of its ids, in time order. */
export async function trace(
  index: RunIndex,
  { what, limit = DEFAULT_LIMIT, wholeSecondsLast }: TraceRequest,
  pause: Pause,
): Promise<Trace> {
  const subject = resolveSubject(index, what);
  const { claimed, total } = await gather(index, subject, limit, pause);
  if (total === 0 && subject.pods.length === 0 && subject.node === undefined)
    throw await unknownName(index, typeof what === "string" ? what : what.value);

  if (wholeSecondsLast) claimed.sort((a, b) => sortingTime(a.entry) - sortingTime(b.entry));
  await readLives(index, subject.pods.slice(0, MAX_PODS_WITH_STEPS));
  const pods: TracedPod[] = [];
  for (const pod of subject.pods) {
    pods.push(tracedPod(index, pod, pods.length < MAX_PODS_WITH_STEPS));
    await pause();
  }
  const notes = [];
  if (subject.node !== undefined) notes.push("These entries name the node. A merged log shows all that it wrote.");
  if (total > claimed.length) {
    notes.push(
      `Showing ${claimed.length} of ${formatCount(total, "entry", "entries")}: warnings and errors, then the earliest.`,
    );
  }
  if (pods.length > MAX_PODS_WITH_STEPS)
    notes.push(`Steps are shown for the first ${MAX_PODS_WITH_STEPS} pods. Trace a UID for another's.`);
  if (!index.complete) notes.push("The run is still being scanned, so some entries may be missing.");
  return { title: subject.title, pods, entries: claimed.flatMap((one) => linesOf(index, subject, one)), notes };
}

/** The lines of a log entry that spell the subject, besides its telling line. */
export function furtherLines(index: RunIndex, entry: Entry, isIn: Subject["isIn"]): { line: number; text: string }[] {
  if (entry.startLine === entry.endLine) return [];
  return index
    .lines(entry.file, entry.startLine, entry.endLine)
    .map((text, offset) => ({ line: entry.startLine + offset, text: stripAnsi(text) }))
    .filter(({ line, text }) => line !== entry.line && isIn(text));
}

function linesOf(index: RunIndex, subject: Subject, { entry, pod }: Claimed): TraceEntry[] {
  const file = index.file(entry.file);
  const shared = {
    summary: file?.content === "objects" ? oneLine(entry.message, MAX_SUMMARY_LENGTH) : null,
    uid: pod?.uids[0] ?? null,
    source: sourceLabel(index, entry.file, entry),
    level: entry.level,
  };
  // Every line of a node's journal starts with its name, and an object spells its own name many times over.
  const further =
    file?.content === "log" && !subject.isIn(entry.node ?? "") ? furtherLines(index, entry, subject.isIn) : [];
  return [
    { ...placeOf(entry), ...shared, continuation: false },
    ...further.map((line) => ({ ...placeOf({ ...entry, ...line }), ...shared, continuation: true })),
  ];
}

function tracedPod(index: RunIndex, pod: Pod, withSteps: boolean): TracedPod {
  const logs = index.files.filter(({ pod: writer }) => {
    if (!writer) return false;
    if (writer.uid !== null) return pod.uids.includes(writer.uid);
    if (writer.containerId !== null && pod.containers.includes(writer.containerId)) return true;
    return writer.name === pod.name && (writer.namespace ?? pod.namespace) === pod.namespace;
  });
  return {
    name: podName(pod),
    uid: pod.uids[0] ?? null,
    node: pod.node,
    steps: withSteps ? podStory(index, pod) : [],
    logs: logs.map(({ path }) => path),
  };
}

export async function unknownName(index: RunIndex, name: string): Promise<Error> {
  const nearest = [...new Set(fuzzyFilter(await pickRows(index, "entity"), name, 3).map(({ label }) => label))];
  return new Error(
    `Nothing in this run names "${name}".${nearest.length > 0 ? ` Nearest: ${nearest.join(", ")}.` : ""}`,
  );
}
