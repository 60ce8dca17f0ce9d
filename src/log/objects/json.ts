import { createScanner } from "jsonc-parser";
import { IGNORED_FIELD, type ItemSink, MOST_NESTING, type Parsed, strayTextProblems, type Value } from "./value";

/** The scanner's token kinds, which it declares as a `const enum` that a bundler cannot import. */
const TOKEN = {
  openBrace: 1,
  closeBrace: 2,
  openBracket: 3,
  closeBracket: 4,
  comma: 5,
  colon: 6,
  null: 7,
  string: 10,
  unknown: 16,
  end: 17,
};
/** A document starts a line, which tells it from a brace in the title or shell prompt above it. */
const DOCUMENT_START = /^[ \t]*(?=\{\s*["}]|\[\s*[{\]])/m;

/**
 * Reads one JSON document, or several in a row. A document that is cut or malformed gives what it has. The library's
 * `parseTree`, which reads the small reports, would hold every item of a list, and stops after one document.
 */
export function parseJson(text: string, takeItem?: ItemSink): Parsed {
  const documents: Value[] = [];
  const start = DOCUMENT_START.exec(text);
  if (!start) return { documents, problems: [] };
  // The scanner copies white space a character at a time, and kubectl's indentation is nearly half of its output.
  const scanner = createScanner(text.slice(start.index + start[0].length).replace(/\n +/g, "\n"), true);
  const firstLine = text.slice(0, start.index).split("\n").length;
  const open: Value[] = [];
  let key: { name: string; line: number } | null = null;
  const strayLines = new Set<number>();
  let line = firstLine;
  let firstBadLine: number | undefined;

  for (let token: number = scanner.scan(); token !== TOKEN.end; token = scanner.scan()) {
    line = firstLine + scanner.getTokenStartLine();
    const parent = open.at(-1);
    const opens = token === TOKEN.openBrace || token === TOKEN.openBracket;
    if (token === TOKEN.colon) continue;
    if (!parent && (!opens || strayLines.has(line))) {
      strayLines.add(line);
      continue;
    }
    // A string that is cut is dropped: half a name or half a result would be a wrong one.
    const isBad = token === TOKEN.unknown || Boolean(scanner.getTokenError());
    if (isBad) firstBadLine ??= line;
    if (isBad || token === TOKEN.comma) {
      key = null;
    } else if (parent && (token === TOKEN.closeBrace || token === TOKEN.closeBracket)) {
      parent.endLine = line;
      open.pop();
      if (takeItem && isDocumentList(open)) takeItem(open.at(-1)?.items?.pop() ?? parent);
      key = null;
    } else if (parent?.fields && !key && token === TOKEN.string) {
      key = { name: scanner.getTokenValue(), line };
    } else {
      const value: Value = { line: key?.line ?? line, endLine: line };
      if (token === TOKEN.openBrace) value.fields = new Map();
      else if (token === TOKEN.openBracket) value.items = [];
      else if (token !== TOKEN.null) value.text = scanner.getTokenValue();

      if (!parent) documents.push(value);
      else if (parent.items) parent.items.push(value);
      else if (!key) firstBadLine ??= line;
      else if (key.name !== IGNORED_FIELD) parent.fields?.set(key.name, value);
      key = null;
      if (opens && open.push(value) > MOST_NESTING) break;
    }
  }
  for (const value of open) value.endLine = line;
  return { documents, problems: [...problemsOf(open.length, line, firstBadLine), ...strayTextProblems(strayLines)] };
}

/** Whether the innermost open value is a document that is an array, or the `items` of a document. */
function isDocumentList(open: Value[]): boolean {
  if (open.length > 2 || !open.at(-1)?.items) return false;
  return open.length === 1 || open[0]?.fields?.get("items") === open[1];
}

function problemsOf(unclosed: number, lastLine: number, firstBadLine: number | undefined): string[] {
  if (unclosed > MOST_NESTING) return [`The JSON is nested more than ${MOST_NESTING} deep at line ${lastLine}.`];
  if (unclosed > 0 && (firstBadLine ?? lastLine) === lastLine) {
    return [`The JSON is cut short at line ${lastLine}. What comes before the cut was read.`];
  }
  return firstBadLine === undefined ? [] : [`The JSON is malformed at line ${firstBadLine}. The rest was read.`];
}
