import { formatCount } from "../../model/format";
import type { MergedLog, MergedQuery } from "../../model/merged";
import { BLANK_ROW, heading, note, sourcedRows, type Excerpt } from "./excerpt";

export function mergedExcerpt({ lines, focus, window, notes }: MergedLog, query: MergedQuery): Excerpt {
  const [from, to] = [window?.from, window?.to].map((time) => new Date(time ?? 0).toISOString().slice(0, 19));
  const count = formatCount(lines.filter(({ continuation }) => !continuation).length, "entry", "entries");
  const files = formatCount(new Set(lines.map(({ file }) => file)).size, "file");
  const filters = describeFilters(query);
  const rows = [
    heading(window ? `Merged log, ${from?.replace("T", " ")} to ${to?.slice(11)} UTC` : "Merged log"),
    note(lines.length > 0 ? `${count} from ${files}. Press Enter on a row to open its line.` : "No entry matches."),
    ...(filters ? [note(`Filters: ${filters}.`)] : []),
    ...notes.map(note),
    BLANK_ROW,
    ...sourcedRows(lines.map((line) => ({ ...line, tag: line.count > 1 ? `×${line.count}` : undefined }))),
  ];
  const asked = lines[focus];
  return {
    name: `Merged log${asked?.time ? ` at ${asked.time.slice(11, 19)}` : ""}${filters ? ", filtered" : ""}`,
    rows,
    focus: asked && rows.findIndex(({ leadsTo }) => leadsTo?.file === asked.file && leadsTo.line === asked.line),
  };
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
