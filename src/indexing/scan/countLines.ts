import type { PartJob } from "../facts";
import type { Kernel } from "../kernel/kernel";
import { NEWLINE, withFile } from "../read/lineReader";
import type { BlockList } from "./blockList";

/** A line may start a block this often. */
const STEP_BYTES = 1 << 12;

/** Counts the lines that end in a part, and cuts it into blocks. It may start and end in the middle of a line. */
export function countLines({ survey, from, to }: PartJob, blocks: BlockList, { chunk, run }: Kernel): number {
  return withFile(survey.textPath, (read) => {
    let lines = 0;
    let endsLine = true;
    const startsLine = from === 0 || (read(chunk.subarray(0, 1), from - 1) === 1 && chunk[0] === NEWLINE);
    if (startsLine && from < to) blocks.add(from, 1, NaN);
    for (let offset = from; offset < to; offset += chunk.length) {
      const text = chunk.subarray(0, read(chunk.subarray(0, to - offset), offset));
      for (let end = text.indexOf(NEWLINE); end >= 0; end = text.indexOf(NEWLINE, end + STEP_BYTES)) {
        if (offset + end + 1 < to) blocks.add(offset + end + 1, lines + 2, NaN);
        lines += run.countLineEnds(end, Math.min(end + STEP_BYTES, text.length));
      }
      endsLine = text.at(-1) === NEWLINE;
    }
    return to === survey.textSize && !endsLine ? lines + 1 : lines;
  });
}
