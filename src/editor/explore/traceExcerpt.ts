import type { FilteredTrace } from "../../model/brief";
import { baseName } from "../../model/places";
import { afterthoughtOf, resultOf } from "../../model/traceText";
import type { TracedPod, TraceStep } from "../../model/trace";
import {
  BLANK_ROW,
  clockOf,
  type Excerpt,
  type ExcerptRow,
  heading,
  note,
  noteWithLink,
  sourcedRows,
  tallyOf,
} from "./excerpt";

const SHORT_UID = 8;
const MARKS: Record<TraceStep["outcome"], string> = { done: "✓", failed: "✗", unfinished: "?" };

/** Each pod's steps, and then every entry in time order. */
export function traceExcerpt({ title, pods, entries, notes }: FilteredTrace): Excerpt {
  const lines = entries.map((entry) => ({
    ...entry,
    text: entry.sentence ?? entry.summary ?? entry.text,
    tag: pods.length > 1 ? (entry.uid?.slice(0, SHORT_UID) ?? "UID unknown") : undefined,
  }));
  return {
    name: `Trace of ${baseName(title)}`,
    rows: [
      heading(`Trace of ${title}`),
      note(`${tallyOf(entries)}. Times are UTC. Press Enter on a row to open its line.`),
      ...notes.map(note),
      ...pods.flatMap((pod) => podRows(pod, pods.length > 1)),
      BLANK_ROW,
      ...sourcedRows(lines),
    ],
  };
}

function podRows({ name, uid, node, steps, logs }: TracedPod, isOneOfSeveral: boolean): ExcerptRow[] {
  const facts = [isOneOfSeveral && name, uid !== null && `UID ${uid}`, node !== null && `on ${node}`];
  // Lining up with the reason of a failed step would wrap every row in a narrow pane.
  const outcomeWidth = Math.max(0, ...steps.map((step) => (step.outcome === "done" ? outcomeOf(step).length : 0)));
  const stepRow = (step: TraceStep): ExcerptRow => {
    const columns = [clockOf(step.start), step.name.padEnd(9), outcomeOf(step).padEnd(outcomeWidth), ""];
    const link = noteWithLink(columns.join("  "), `${baseName(step.at.file)}:${step.at.line}`, step.at);
    const row = { ...link, text: `${link.text}  ${afterthoughtOf(step)}`.trimEnd() };
    return step.outcome === "done" ? row : { ...row, style: "heading" };
  };
  return [
    BLANK_ROW,
    heading(facts.filter(Boolean).join(" ") || name),
    ...steps.map(stepRow),
    ...logs.map((file) => noteWithLink("Its own log: ", file, { file, line: 1 })),
  ];
}

function outcomeOf(step: TraceStep): string {
  return `${MARKS[step.outcome]} ${resultOf(step)}`;
}
