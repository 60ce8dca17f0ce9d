import type { RunIndex } from "../../indexing/runIndex";
import { parseLine } from "../../log/line";
import type { FilteredTrace, ToldEntry, TraceFilter } from "../../model/brief";
import type { Entity } from "../../model/entry";
import { formatCount } from "../../model/format";
import { isAtLeast } from "../../model/levels";
import { baseName } from "../../model/places";
import type { Trace, TraceEntry } from "../../model/trace";
import { holds } from "../../model/windows";
import type { Pause } from "../pause";
import { trace } from "../trace/trace";
import { changesAmong } from "./changes";
import { gistOf, sentenceOf } from "./gist";
import { windowTyped } from "./typedWindow";

export type TraceQuery = TraceFilter & { what: Entity | string; limit?: number; wholeSecondsLast?: boolean };

/** A filter picks from this many of the subject's entries. */
const MOST_FILTERED = 100_000;

/** A trace, perhaps cut down by time, by level, or to its changes of state. `limit` counts what is left. */
export async function filteredTrace(index: RunIndex, query: TraceQuery, pause: Pause): Promise<FilteredTrace> {
  const { what, limit, level, brief, wholeSecondsLast = brief } = query;
  const window = windowTyped(index, query);
  const isFiltered = Boolean(window ?? level ?? brief);
  const whole = await trace(index, { what, limit: isFiltered ? MOST_FILTERED : limit, wholeSecondsLast }, pause);
  const passed = whole.entries.filter(
    (entry) => isAtLeast(entry.level, level) && (!window || holds(window, Date.parse(entry.time ?? ""))),
  );
  const starts = passed.filter(({ continuation }) => !continuation);
  const total = starts.length;
  if (brief) return { ...whole, total, entries: briefEntries(index, whole, starts, limit) };

  const firstLeftOut = starts[limit ?? Infinity];
  const kept = firstLeftOut ? passed.slice(0, passed.indexOf(firstLeftOut)) : passed;
  const cut = firstLeftOut ? [`Showing the first ${limit} of ${formatCount(total, "entry", "entries")}.`] : [];
  return { ...whole, total, entries: kept.map(withSentence), notes: [...whole.notes, ...cut] };
}

/** Only an audit entry needs one. The request log's own line is short, and has the latency. */
function withSentence(entry: TraceEntry): ToldEntry {
  const sentence = entry.text.includes('"auditID"') ? sentenceOf(parseLine(entry.text).message) : null;
  return sentence === null ? entry : { ...entry, sentence };
}

function briefEntries(index: RunIndex, { pods }: Trace, all: TraceEntry[], limit?: number): ToldEntry[] {
  const names = pods.flatMap(({ name }) => [name, baseName(name)]);
  const entries: ToldEntry[] = [];
  for (const { first, last, count } of changesAmong(index, all, limit)) {
    // A trace holds one line of an entry, and the reason may be on the next.
    const entry = index.entryAt(first.file, first.line);
    const message = first.summary ?? (entry?.startLine === first.line ? entry.message : parseLine(first.text).message);
    entries.push({ ...first, sentence: gistOf(message, names), count, lastTime: last.time });
  }
  return entries;
}
