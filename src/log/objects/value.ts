/** A part of a JSON or YAML document, with the lines that it takes up, its key included. */
export interface Value {
  line: number;
  endLine: number;
  /** A scalar's text. Numbers stay as written, since build ids do not fit in a double. Null has no text. */
  text?: string;
  fields?: Map<string, Value>;
  items?: Value[];
}

export interface Parsed {
  documents: Value[];
  problems: string[];
}

/**
 * Takes each object of a document's list as soon as it is read, and the tree then leaves it out. Holding a large
 * list whole costs more time in garbage collection than reading it does.
 */
export type ItemSink = (item: Value) => void;

/** Far deeper than any Kubernetes object, and far shallower than the call stack. */
export const MOST_NESTING = 200;

/** Often most of an object's text, and never of use here. */
export const IGNORED_FIELD = "managedFields";

/** A few lines between documents are prompts and titles. More are content, which must not go unread in silence. */
const MOST_STRAY_LINES = 20;

export function strayTextProblems(lines: ReadonlySet<number>): string[] {
  const [first] = lines;
  if (lines.size <= MOST_STRAY_LINES) return [];
  return [
    `${lines.size} lines from line ${first} on are not objects, and were not read. Save them as a file of their own.`,
  ];
}

export function field(value: Value | undefined, ...path: string[]): Value | undefined {
  let found = value;
  for (const key of path) found = found?.fields?.get(key);
  return found;
}

/** The text at a path, or null where it is missing or empty. */
export function textAt(value: Value | undefined, ...path: string[]): string | null {
  return field(value, ...path)?.text || null;
}

export function itemsAt(value: Value | undefined, ...path: string[]): Value[] {
  return field(value, ...path)?.items ?? [];
}

/** Within the data given to `valueOf`, a part that lies on lines of its own. */
export class Placed {
  constructor(
    readonly data: unknown,
    readonly line: number,
    readonly endLine: number = line,
  ) {}
}

/** Plain data as a value that lies on the given lines. */
export function valueOf(data: unknown, line: number, endLine = line): Value {
  if (data instanceof Placed) return valueOf(data.data, data.line, data.endLine);
  if (data === null || data === undefined) return { line, endLine };
  if (Array.isArray(data)) return { line, endLine, items: data.map((item) => valueOf(item, line, endLine)) };
  if (typeof data !== "object") return { line, endLine, text: String(data) };
  const fields = Object.entries(data).map(([key, item]) => [key, valueOf(item, line, endLine)] as const);
  return { line, endLine, fields: new Map(fields) };
}
