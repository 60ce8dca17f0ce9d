import type { InLines } from "../../engine/questions/group";
import type { LineRef } from "../../model/entry";

/** Which line of a run each row of a document shows. Rows count from 0, as in VS Code, and lines from 1. */
export interface LineMap {
  /** The one file that the document shows, or null if it mixes several. */
  file: string | null;
  lineAt(row: number): LineRef | undefined;
  rowOf(at: LineRef): number | undefined;
  /** For each file, a span that covers its lines in these rows. It may cover lines that the document lacks. */
  spans(fromRow: number, toRow: number): InLines[];
}

/** For a document that shows the lines of one span, in order. */
export function contiguousLines({ file, fromLine, toLine }: InLines): LineMap {
  return {
    file,
    lineAt: (row) => (fromLine + row <= toLine ? { file, line: fromLine + row } : undefined),
    rowOf: (at) => (at.file === file && at.line >= fromLine && at.line <= toLine ? at.line - fromLine : undefined),
    spans: (fromRow, toRow) => [{ file, fromLine: fromLine + fromRow, toLine: Math.min(toLine, fromLine + toRow) }],
  };
}

/** For a document with any line on any row, such as a merged log. Null stands for a row of its own, like a heading. */
export function scatteredLines(rows: readonly (LineRef | null)[], file: string | null = null): LineMap {
  const rowsByFile = new Map<string, Map<number, number>>();
  rows.forEach((at, row) => {
    if (!at) return;
    const rowsByLine = rowsByFile.get(at.file) ?? new Map<number, number>();
    rowsByFile.set(at.file, rowsByLine);
    if (!rowsByLine.has(at.line)) rowsByLine.set(at.line, row);
  });
  return {
    file,
    lineAt: (row) => rows[row] ?? undefined,
    rowOf: (at) => rowsByFile.get(at.file)?.get(at.line),
    spans: (fromRow, toRow) => spansOf(rows.slice(fromRow, toRow + 1)),
  };
}

/** VS Code starts a row at a lone carriage return, which progress bars write. To every other tool the line goes on. */
export function linesWithCarriageReturns(file: string, text: string): LineMap {
  const rows: LineRef[] = [{ file, line: 1 }];
  let line = 1;
  for (const [lineEnd] of text.matchAll(/\r?\n|\r/g)) rows.push({ file, line: lineEnd === "\r" ? line : ++line });
  return scatteredLines(rows, file);
}

function spansOf(rows: readonly (LineRef | null)[]): InLines[] {
  const spans = new Map<string, InLines>();
  for (const at of rows) {
    if (!at) continue;
    const { fromLine = at.line, toLine = at.line } = spans.get(at.file) ?? {};
    spans.set(at.file, { file: at.file, fromLine: Math.min(fromLine, at.line), toLine: Math.max(toLine, at.line) });
  }
  return [...spans.values()];
}
