import { type ParsedLine, parsePrefixedLine, type Piece } from "./line";

const MAX_JOINED_LENGTH = 4 * 1024 * 1024;

/** A line as its program wrote it, which the runtime may have stored in several pieces. */
interface WholeLine {
  parsed: ParsedLine;
  line: number;
  endLine: number;
}

/** The pieces of a line so far. */
interface SplitLine {
  stream: string | undefined;
  text: string;
  readJoined: (text: string) => ParsedLine;
  line: number;
  endLine: number;
  /** What the other stream wrote between the pieces. An entry has no gaps, so it follows the message. */
  between: string;
  /** The other stream's line after the last piece, until the next line shows whether it lies between two. */
  held: WholeLine | null;
}

/** Parses lines, and joins those that a container runtime split. */
export function* wholeLines(lines: Iterable<string>, firstLine: number, prefix?: string | null): Iterable<WholeLine> {
  let line = firstLine - 1;
  let split: SplitLine | null = null;
  for (const text of lines) {
    line++;
    const parsed = parsePrefixedLine(text, prefix);
    const { piece } = parsed;
    if (split && piece && goesOn(split, parsed, piece)) {
      split.text += piece.text;
      split.endLine = line;
      if (split.held) split.between += `\n${split.held.parsed.payload}`;
      split.held = null;
      if (piece.readJoined) continue;
      yield* finished(split);
      split = null;
    } else if (split && piece && mayLieBetween(split, parsed, piece)) {
      split.held = { parsed, line, endLine: line };
    } else {
      if (split) yield* finished(split);
      split = piece?.readJoined
        ? { ...piece, readJoined: piece.readJoined, line, endLine: line, between: "", held: null }
        : null;
      if (!split) yield { parsed, line, endLine: line };
    }
  }
  if (split) yield* finished(split);
}

/** A header starts an entry wherever the line above it is whole, so that reading may start there. */
function goesOn(split: SplitLine, { opens }: ParsedLine, { stream }: Piece): boolean {
  const hasRoom = split.text.length + split.between.length < MAX_JOINED_LENGTH;
  return stream === split.stream && hasRoom && (split.held === null || opens === null);
}

/** A line that is taken in loses its level, so a warning or an error is not. */
function mayLieBetween(split: SplitLine, { level }: ParsedLine, { stream, readJoined }: Piece): boolean {
  const isRoutine = level === null || level === "info" || level === "debug";
  return split.held === null && stream !== split.stream && readJoined === null && isRoutine;
}

function finished({ readJoined, text, line, endLine, between, held }: SplitLine): WholeLine[] {
  const parsed = readJoined(text);
  const whole = { parsed: { ...parsed, message: parsed.message + between }, line, endLine };
  return held ? [whole, held] : [whole];
}
