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

/** Far deeper than any Kubernetes object, and far shallower than the call stack. */
export const MOST_NESTING = 200;

/** Often most of an object's text, and never of use here. */
export const IGNORED_FIELD = "managedFields";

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
