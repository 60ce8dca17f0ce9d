import { readFailures } from "../../failures/read";
import { settle } from "../../log/clock";
import { readObjects } from "../../log/objects/read";
import { compareTimes } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import type { PartJob } from "../facts";
import { type ByteRange, LineReader, readRange } from "../read/lineReader";
import { entryStartFrom } from "./entryStart";
import { NodeTable } from "./nodeTable";
import { type PartFacts, PartTally } from "./partTally";
import type { Scanner } from "./scanner";

/** A JSON or XML report may be one line. */
const MAX_REPORT_LINE_BYTES = 64 << 20;

/** Reads one part of one file. The result depends on nothing but the job and the catalogue. */
export function scanPart(job: PartJob, scanner: Scanner): PartFacts {
  const whole = { path: job.survey.textPath, from: 0, to: job.survey.textSize };
  const facts = scanContent(job, whole, scanner);
  if (job.from === 0 && job.survey.mayHoldFailures) {
    const table = new NodeTable();
    const lines = new LineReader(whole, job.survey.content === "report" ? { maxLineBytes: MAX_REPORT_LINE_BYTES } : {});
    facts.summary.failures = readFailures(job.file.path, table.watch(lines));
    facts.summary.nodes.push(...table.nodes);
    facts.summary.problems.push(...facts.summary.failures.problems);
  }
  return facts;
}

function scanContent(job: PartJob, whole: ByteRange, scanner: Scanner): PartFacts {
  if (job.survey.content === "log") {
    return scanner.scanRange(job, {
      ...whole,
      from: entryStartFrom(whole, job.from),
      to: entryStartFrom(whole, job.to),
    });
  }
  const tally = new PartTally(job, 0, scanner.catalogue);
  const lines = countLines(whole, tally);
  return job.survey.content === "objects" ? scanObjects(job, whole, tally, lines) : tally.finish(lines);
}

function scanObjects({ clock }: PartJob, whole: ByteRange, tally: PartTally, lines: number): PartFacts {
  const { entries, ties, nodes, problems } = readObjects(new TextDecoder().decode(readRange(whole)));
  const byTime = entries.toSorted((a, b) => compareTimes(settle(a.stamp, clock), settle(b.stamp, clock)));
  for (const entry of byTime) tally.addObjectEntry(entry);
  for (const { line, stamp, ...tie } of ties) tally.ties.add(tie, null, { line, time: settle(stamp, clock) });
  const { summary, detail } = tally.finish(lines);
  const inOrder = entries.toSorted((a, b) => a.line - b.line);
  return {
    summary: { ...summary, nodes, problems, timed: timedLines(inOrder) },
    detail: { ...detail, objects: inOrder },
  };
}

/** Entries may share their lines: in minified JSON, all of them do. */
function timedLines(entries: readonly RawEntry[]): number {
  let count = 0;
  let countedTo = 0;
  for (const { stamp, line, endLine } of entries) {
    if (stamp === null || endLine <= countedTo) continue;
    count += endLine - Math.max(line - 1, countedTo);
    countedTo = endLine;
  }
  return count;
}

function countLines(range: ByteRange, tally: PartTally): number {
  const reader = new LineReader(range);
  let lines = 0;
  for (let offset = reader.offset; reader.next() !== undefined; offset = reader.offset) {
    tally.blocks.add(offset, ++lines, NaN);
  }
  return lines;
}
