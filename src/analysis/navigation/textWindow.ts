import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { TextWindow, WindowTarget } from "../../model/navigation";
import type { Pause } from "../pause";
import { displayLine } from "./displayLine";
import { locate } from "./locate";
import { requireFile } from "./requireFile";

const CHARACTERS_EACH_SIDE = 1_000_000;
const LINES_EACH_SIDE = 20_000;

/** About 2 MB of a file around a line, a time or a match. */
export async function textWindow(
  index: RunIndex,
  path: string,
  around: WindowTarget,
  pause: Pause,
): Promise<TextWindow> {
  const file = requireFile(index, path);
  const focusLine = await locate(index, path, around, pause);
  const before = readOutwards(index, file, focusLine - 1, -1).reverse();
  const after = readOutwards(index, file, focusLine, 1);
  return {
    file: path,
    fromLine: focusLine - before.length,
    toLine: focusLine + after.length - 1,
    totalLines: file.lines,
    focusLine,
    text: [...before, ...after].join("\n"),
  };
}

/** Lines from `start` on in one direction, nearest first, until that side of the window is full. */
function readOutwards(index: RunIndex, file: IndexedFile, start: number, direction: 1 | -1): string[] {
  const step = Math.ceil((CHARACTERS_EACH_SIDE / 4) * (file.lines / Math.max(1, file.textSize)));
  const lines: string[] = [];
  let characters = 0;
  for (let near = start; near >= 1 && near <= file.lines; near += direction * step) {
    const block =
      direction === 1
        ? index.lines(file.path, near, Math.min(file.lines, near + step - 1))
        : index.lines(file.path, Math.max(1, near - step + 1), near).reverse();
    for (const line of block.map(displayLine)) {
      lines.push(line);
      characters += line.length + 1;
      if (characters >= CHARACTERS_EACH_SIDE || lines.length >= LINES_EACH_SIDE) return lines;
    }
  }
  return lines;
}
