import type { Place } from "../../model/answers";
import type { LineRef } from "../../model/entry";
import { formatCount } from "../../model/format";
import { statedClock } from "../../model/places";

/** A read-only document made of lines from several of a run's files. */
export interface Excerpt {
  /** The name of its tab. */
  name: string;
  rows: ExcerptRow[];
  /** The row to open at. */
  focus?: number;
}

export interface ExcerptRow {
  text: string;
  /** A heading or a note is ours. Any other row shows the line that it leads to. */
  style?: "heading" | "note";
  leadsTo?: LineRef;
  /** The part of the text that is a link to `leadsTo`. */
  link?: Columns;
  /** The part that a search matched. */
  match?: Columns;
}

/** 0-based, the end exclusive. */
export type Columns = [from: number, to: number];

export const BLANK_ROW: ExcerptRow = { text: "" };

const NO_TIME = "no time";
const CLOCK_WIDTH = 12;
const WIDEST_ALIGNED_SOURCE = 36;
const JOURNAL_HEADER = /^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?:\.\d+)? (\S+) ([^\s:[]+)(?:\[\d+\])?: /;

export function heading(text: string): ExcerptRow {
  return { text, style: "heading" };
}

export function note(text: string): ExcerptRow {
  return { text, style: "note" };
}

/** A row of ours that ends in a link. */
export function noteWithLink(text: string, label: string, { file, line }: LineRef): ExcerptRow {
  return { ...note(text + label), leadsTo: { file, line }, link: [text.length, text.length + label.length] };
}

export function clockOf({ time, text }: Place): string {
  return (time === null ? NO_TIME : statedClock(time, text)).padEnd(CLOCK_WIDTH);
}

interface SourcedLine extends Place {
  source: string;
  continuation: boolean;
  /** Stands between the source and the text. */
  tag?: string;
}

/** "12 entries from 3 files". */
export function tallyOf(lines: readonly Pick<SourcedLine, "file" | "continuation">[]): string {
  const entries = formatCount(lines.filter(({ continuation }) => !continuation).length, "entry", "entries");
  return `${entries} from ${formatCount(new Set(lines.map(({ file }) => file)).size, "file")}`;
}

/** Each row names its time, its source and its line there. A new day is announced, since the clock does not tell. */
export function sourcedRows(lines: readonly SourcedLine[]): ExcerptRow[] {
  const labelOf = ({ source, line }: SourcedLine): string => `${source}:${line}`;
  const longest = lines.reduce((width, line) => Math.max(width, labelOf(line).length), 0);
  let day = lines[0]?.time?.slice(0, 10);
  return lines.flatMap((sourced) => {
    const { file, line, time, continuation, tag } = sourced;
    const clock = `${continuation ? " ".repeat(CLOCK_WIDTH) : clockOf(sourced)}  `;
    const label = labelOf(sourced);
    const source = label.padEnd(Math.min(longest, WIDEST_ALIGNED_SOURCE));
    const row: ExcerptRow = {
      text: `${clock}${source}  ${tag ? `[${tag}] ` : ""}${withoutKnownHeader(sourced)}`,
      leadsTo: { file, line },
      link: [clock.length, clock.length + label.length],
    };
    if (time === null || time.slice(0, 10) === day) return [row];
    day = time.slice(0, 10);
    return [heading(day), row];
  });
}

/** The journal's header would only repeat the row's time and source. */
function withoutKnownHeader({ text, source }: SourcedLine): string {
  const [header = "", host, unit] = JOURNAL_HEADER.exec(text) ?? [];
  return source === `${host}/${unit}` ? text.slice(header.length) : text;
}
