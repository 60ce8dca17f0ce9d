import type { PartJob } from "../facts";
import { NEWLINE, withFile } from "../read/lineReader";
import type { BlockList } from "./blockList";

const chunk = Buffer.allocUnsafe(1 << 16);

/** Counts the lines that end in a part, and cuts it into blocks. It may start and end in the middle of a line. */
export function countLines({ survey, from, to }: PartJob, blocks: BlockList): number {
  return withFile(survey.textPath, (read) => {
    let lines = 0;
    let lineStart = from;
    const startsLine = from === 0 || (read(chunk.subarray(0, 1), from - 1) === 1 && chunk[0] === NEWLINE);
    if (startsLine && from < to) blocks.add(from, 1, NaN);
    for (let offset = from; offset < to; offset += chunk.length) {
      const text = chunk.subarray(0, read(chunk.subarray(0, to - offset), offset));
      for (let end = text.indexOf(NEWLINE); end >= 0; end = text.indexOf(NEWLINE, end + 1)) {
        lines++;
        lineStart = offset + end + 1;
        if (lineStart < to) blocks.add(lineStart, lines + 1, NaN);
      }
    }
    return to === survey.textSize && lineStart < to ? lines + 1 : lines;
  });
}
