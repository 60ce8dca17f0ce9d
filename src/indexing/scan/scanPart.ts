import { readFailures } from "../../failures/read";
import type { PartJob, Verdicts } from "../facts";
import { LineReader, MAX_LINE_BYTES, MAX_REPORT_LINE_BYTES } from "../read/lineReader";
import { countLines } from "./countLines";
import { entryStartFrom } from "./entryStart";
import { scanLog } from "./logScan";
import { NodeTable } from "./nodeTable";
import { scanObjects } from "./objectScan";
import { type PartFacts, PartTally } from "./partTally";
import type { Scanner } from "./scanner";

/** Larger than a reader's own, since each filling opens the file. */
const buffer = Buffer.allocUnsafe(1 << 19);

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
  const tally = new PartTally(job, scanner.kernel);
  return tally.finish(countLines(job, tally.blocks, scanner.kernel), job.to);
}

/** Streams a whole file through the readers of failures. */
export function verdictsIn({ file, survey }: PartJob): Verdicts {
  const table = new NodeTable();
  const range = { path: survey.textPath, from: 0, to: survey.textSize };
  const maxLineBytes = survey.content === "report" ? MAX_REPORT_LINE_BYTES : MAX_LINE_BYTES;
  const lines = new LineReader(range, { buffer, maxLineBytes });
  return { failures: readFailures(file.path, table.watch(lines)), nodes: table.nodes };
}
