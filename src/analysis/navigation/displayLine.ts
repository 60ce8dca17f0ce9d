import { stripAnsi } from "../../log/ansi";
import { shorten } from "../../model/format";

/** VS Code stops colouring a line beyond 20,000 characters. */
const MAX_LINE_LENGTH = 16_000;

/** A line as a virtual document shows it. Whatever an editor would take for a line break would shift every number. */
export function displayLine(line: string): string {
  return shorten(stripAnsi(line), MAX_LINE_LENGTH).replace(/[\r\u0085\u2028\u2029]/g, " ");
}
