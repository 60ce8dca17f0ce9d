import type { TimeWindow } from "../../model/entry";
import { clockTime, formatCount } from "../../model/format";
import type { MergedLog, MergedQuery } from "../../model/merged";
import { isSamePlace } from "../../model/places";
import { BLANK_ROW, type Excerpt, heading, note, sourcedRows, tallyOf } from "./excerpt";

export function mergedExcerpt({ lines, focus, window, notes }: MergedLog, query: MergedQuery): Excerpt {
  const filters = describeFilters(query);
  const rows = [
    heading(window ? `Merged log, ${describeWindow(window)}` : "Merged log"),
    note(lines.length > 0 ? `${tallyOf(lines)}. Press Enter on a row to open its line.` : "No entry matches."),
    ...(filters ? [note(`Filters: ${filters}.`)] : []),
    ...notes.map(note),
    BLANK_ROW,
    ...sourcedRows(lines.map((line) => ({ ...line, tag: line.count > 1 ? `×${line.count}` : undefined }))),
  ];
  const asked = lines[focus];
  return {
    name: `Merged log${asked?.time ? ` at ${clockTime(Date.parse(asked.time))}` : ""}${filters ? ", filtered" : ""}`,
    rows,
    focus: asked && rows.findIndex(({ leadsTo }) => isSamePlace(asked, leadsTo)),
  };
}

function describeWindow({ from, to }: TimeWindow): string {
  return `${new Date(from).toISOString().slice(0, 10)} ${clockTime(from)} to ${clockTime(to)} UTC`;
}

function describeFilters({ level, nodes, components, files, text, hideNoise, foldRepeats }: MergedQuery): string {
  const parts = [
    level && `${level} and worse`,
    nodes?.length && `on ${nodes.join(", ")}`,
    components?.length && `from ${components.join(", ")}`,
    files && `in ${formatCount(files.length, "chosen file")}`,
    text && `holding "${text}"`,
    hideNoise && "noise hidden",
    foldRepeats && "repeats folded",
  ];
  return parts.filter(Boolean).join("; ");
}
