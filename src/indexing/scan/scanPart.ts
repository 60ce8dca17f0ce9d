import { readFailures } from "../../failures/read";
import type { PartJob, Verdicts } from "../facts";
import { LineReader, MAX_REPORT_LINE_BYTES } from "../read/lineReader";
import { countLines } from "./countLines";
import { entryStartFrom } from "./entryStart";
import { scanLog } from "./logScan";
import { NodeTable } from "./nodeTable";
import { scanObjects } from "./objectScan";
import { type PartFacts, PartTally } from "./partTally";
import type { Scanner } from "./scanner";

/** Reads one part of one file. The result depends on nothing but the job and the catalogue. */
export function scanPart(job: PartJob, scanner: Scanner): PartFacts {
  const whole = { path: job.survey.textPath, from: 0, to: job.survey.textSize };
  if (job.survey.content === "objects") return scanObjects(job, scanner);
  if (job.survey.content === "log") {
    return scanLog(
      job,
      { ...whole, from: entryStartFrom(whole, job.from), to: entryStartFrom(whole, job.to) },
      scanner,
    );
  }
  const tally = new PartTally(job);
  return tally.finish(countLines(job, tally.blocks), job.to);
}

/** Streams a whole file through the readers of failures. */
export function verdictsIn({ file, survey }: PartJob): Verdicts {
  const table = new NodeTable();
  const range = { path: survey.textPath, from: 0, to: survey.textSize };
  const lines = new LineReader(range, survey.content === "report" ? { maxLineBytes: MAX_REPORT_LINE_BYTES } : {});
  return { failures: readFailures(file.path, table.watch(lines)), nodes: table.nodes };
}
