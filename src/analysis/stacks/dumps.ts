import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import { parseLine } from "../../log/line";
import { readDumps } from "../../log/stacks/readDumps";
import { summariseDump } from "../../log/stacks/summarise";
import type { NumberedLine } from "../../model/brief";
import type { DumpSummary } from "../../model/stacks";

const CHUNK_LINES = 2000;
/** What a line must hold, in any of its wrappings, for a dump to be near. */
const HEADER = /goroutine \d+ (?:\[|gp=)|DATA RACE/;
/** About 10,000 goroutines. */
const MOST_DUMP_LINES = 200_000;
/** How far above its first stack a dump may open. */
const OPENING_LINES = 100;
const XML_ESCAPES: Record<string, string> = {
  "#x9": "\t",
  "#34": '"',
  "#39": "'",
  quot: '"',
  lt: "<",
  gt: ">",
  amp: "&",
};

/** The dumps that begin between two lines of a file, each read to its end. */
export function dumpsIn(index: RunIndex, file: string, fromLine: number, toLine: number): DumpSummary[] {
  const end = Math.min(index.file(file)?.lines ?? 0, toLine + MOST_DUMP_LINES);
  const summaries: DumpSummary[] = [];
  let stretch: NumberedLine[] = [];
  const close = (): void => {
    const dumps = readDumps(stretch.flatMap(unwrapped)).filter(({ line }) => line <= toLine);
    for (const dump of dumps) summaries.push(summariseDump(dump));
    stretch = [];
  };
  let above: NumberedLine[] = [];
  for (let from = fromLine; from <= end; from += CHUNK_LINES) {
    const texts = index.lines(file, from, Math.min(end, from + CHUNK_LINES - 1));
    const chunk = texts.map((text, offset) => ({ line: from + offset, text }));
    const hasHeader = texts.some((text) => HEADER.test(text));
    if (hasHeader && stretch.length === 0) stretch.push(...above);
    if (stretch.length > 0 || hasHeader) stretch.push(...chunk);
    if (!hasHeader || stretch.length > MOST_DUMP_LINES) close();
    if (stretch.length === 0 && from + CHUNK_LINES > toLine + OPENING_LINES) break;
    above = chunk.slice(-OPENING_LINES);
  }
  close();
  return summaries;
}

/** Without what a journal, a container runtime or `go test -json` put around it. A JUnit file has it all on one line. */
function unwrapped({ line, text }: NumberedLine): NumberedLine[] {
  if (!text.includes("&#xA;")) return [{ line, text: parseLine(text).payload }];
  const plain = stripAnsi(text).replace(/&(#x9|#3[49]|quot|lt|gt|amp);/g, (_, name: string) => XML_ESCAPES[name] ?? "");
  return plain.split(/&#xA;|<[\w-]+ [^<>]*>|<system-\w+>/).map((part) => ({ line, text: part }));
}
