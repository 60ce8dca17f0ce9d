import type { Cause, Evidence, Place, Triage } from "../model/answers";
import type { FilteredTrace, Shown } from "../model/brief";
import type { Description, Fact } from "../model/facts";
import { formatClock, formatCount, formatDuration, shorten } from "../model/format";
import type { MergedLog } from "../model/merged";
import { keyOfPlace } from "../model/places";
import { inContext, type SearchResult } from "../model/search";
import type { TracedPod } from "../model/trace";

/** `show` gives the line that it is asked for whole. */
const QUOTE_LENGTH = 400;
const MESSAGE_LENGTH = 600;

export function triageRows({ run, causes, failures, missing, skipped, notes, comparison }: Triage): string[] {
  return [
    `Run: ${[run.job, run.id, run.result ?? "result unknown"].filter(Boolean).join(" ")}`,
    ...(causes.length > 0 ? causes.flatMap(causeRows) : ["No cause found in these files."]),
    ...failures.flatMap(({ test, flaky, at, message, stack }, position) => [
      `Failure ${position + 1}${flaky ? " (passed on a retry)" : ""}: ${test}`,
      `  ${at ? `${keyOfPlace(at)} ` : ""}| ${shorten(message, MESSAGE_LENGTH)}`,
      ...(stack ? [factRow(stack)] : []),
    ]),
    ...(comparison?.changes ?? []).map(({ what, before, after }) => `Changed: ${what}, from ${before} to ${after}`),
    ...(comparison?.newErrors ?? []).flatMap((error) => evidenceRows({ ...error, why: `New: ${error.why}` })),
    ...missing.map((what) => `Missing: ${what}`),
    ...notes.map(noteRow),
    ...skipped.map(({ file, reason }) => `Not read: ${file}: ${reason}`),
  ];
}

function causeRows(
  { title, confidence, owner, node, pod, explains, evidence, facts = [], next }: Cause,
  position: number,
): string[] {
  const explained = explains.slice(0, 20).map((failure) => failure + 1);
  const about = Object.entries({ confidence, owner, node, pod, "explains failures": explained.join(", ") });
  return [
    `Cause ${position + 1}: ${title}`,
    `  ${about.flatMap(([label, value]) => (value ? `${label}: ${value}` : [])).join("; ")}`,
    ...evidence.flatMap(evidenceRows).map((row) => `  ${row}`),
    ...facts.map(factRow),
    ...(next === null ? [] : [`  Usually checked next: ${next}`]),
  ];
}

export function evidenceRows(evidence: Evidence): string[] {
  return [`- ${evidence.why}`, `  ${placeRow(evidence)}`];
}

export function shownRows({ file, totalLines, focus, lines, notes }: Shown): string[] {
  return [
    `${file}, which has ${formatCount(totalLines, "line")}`,
    ...lines.map(({ line, text }) => (line === focus ? `> ${line} | ${text}` : `${line} | ${quote(text)}`)),
    ...notes.map(noteRow),
  ];
}

export function traceRows({ title, pods, entries, total, notes }: FilteredTrace): string[] {
  const shown = entries.filter(({ continuation }) => !continuation).length;
  return [
    `Trace of ${title}: ${shown} of ${formatCount(total, "entry", "entries")}`,
    ...pods.flatMap(podRows),
    ...entries.map((entry) => {
      const holder = pods.length > 1 ? `[${entry.uid?.slice(0, 8) ?? "UID unknown"}] ` : "";
      return holder + placeRow({ ...entry, text: entry.sentence ?? entry.summary ?? entry.text }, entry.count);
    }),
    ...notes.map(noteRow),
  ];
}

function podRows({ name, uid, node, steps, logs }: TracedPod): string[] {
  return [
    `Pod ${name}, UID ${uid ?? "unknown"}, on ${node ?? "no known node"}`,
    ...steps.map(({ name, outcome, durationMs, detail, at }) => {
      const took = durationMs === null ? "" : ` after ${formatDuration(durationMs)}`;
      return `  step ${name}: ${outcome}${took}${detail === null ? "" : ` (${detail})`}, ${keyOfPlace(at)}`;
    }),
    ...logs.map((log) => `  its own log: ${log}`),
  ];
}

export function describedRows({ title, sections, notes }: Description): string[] {
  return [title, ...sections.flatMap(({ heading, facts }) => [heading, ...facts.map(factRow)]), ...notes.map(noteRow)];
}

function factRow({ label, text, at }: Fact): string {
  return `  ${label}${at ? `, ${keyOfPlace(at)}` : ""} | ${text}`;
}

export function searchRows({ files, count, notes }: SearchResult): string[] {
  return [
    `${formatCount(count, "matching line")} in ${formatCount(files.length, "file")}`,
    ...notes.map(noteRow),
    ...files.flatMap(({ file, count, matches }) => [
      `${file}: ${formatCount(count, "line")}`,
      ...inContext(matches).map(({ line, text, match }) =>
        match ? `> ${line} | ${text}` : `${line} | ${quote(text)}`,
      ),
    ]),
  ];
}

export function mergedRows({ lines, notes }: MergedLog): string[] {
  return [...lines.map((line) => placeRow(line, line.count)), ...notes.map(noteRow)];
}

function placeRow(place: Place, count = 1): string {
  const time = place.time === null ? "" : ` ${formatClock(place.time)}`;
  return `${keyOfPlace(place)}${time}${count > 1 ? ` (${count} times)` : ""} | ${quote(place.text)}`;
}

function noteRow(note: string): string {
  return `Note: ${note}`;
}

function quote(text: string): string {
  return shorten(text, QUOTE_LENGTH);
}
