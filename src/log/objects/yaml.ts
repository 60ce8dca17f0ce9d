import type * as Yaml from "yaml";
import {
  IGNORED_FIELD,
  type ItemSink,
  MOST_NESTING,
  type Parsed,
  strayTextProblems,
  type Value,
  valueOf,
} from "./value";

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'[{#].*?)):(?: +|$)/;
const DOCUMENT_MARKER = /^(---|\.\.\.)/;
const ITEM = /^-( |$)/;
const SINGLE_QUOTED = /^'(.*)'$/;
const SIMPLY_DOUBLE_QUOTED = /^"([^"\\]*)"$/;
const NEEDS_LIBRARY = /^["'|>[{&!]/;

/**
 * Reads the block YAML that kubectl writes. The `yaml` library is far slower and holds a whole syntax
 * tree, which a large list of events cannot afford, so it gets only the values with escapes, blocks or flow syntax.
 */
export function parseYaml(text: string, takeItem: ItemSink): Parsed {
  return new BlockReader(text, takeItem).readDocuments();
}

class BlockReader {
  readonly #lines: string[];
  readonly #takeItem: ItemSink;
  /** The index of the next line to read, which is also the number of the last line read. */
  #next = 0;
  #firstBadLine: number | undefined;

  constructor(text: string, takeItem: ItemSink) {
    this.#takeItem = takeItem;
    this.#lines = text.split(/\r?\n/);
  }

  readDocuments(): Parsed {
    const documents: Value[] = [];
    const strayLines = new Set<number>();
    for (let indent = this.#peekIndent(); indent >= 0; indent = this.#peekIndent()) {
      const document = this.#readCollection(indent, 0);
      if (document) documents.push(document);
      else if (DOCUMENT_MARKER.test(this.#content(indent))) this.#next++;
      else strayLines.add(++this.#next);
    }
    const bad = this.#firstBadLine;
    const problems = bad ? [`The YAML is cut short or malformed at line ${bad}. The rest was read.`] : [];
    return { documents, problems: [...problems, ...strayTextProblems(strayLines)] };
  }

  /** Moves to the next line with content and returns its indent, or -1 at the end. */
  #peekIndent(): number {
    for (; this.#next < this.#lines.length; this.#next++) {
      const line = this.#lines[this.#next] ?? "";
      const indent = line.search(/\S/);
      if (indent >= 0 && line[indent] !== "#") return indent;
    }
    return -1;
  }

  #content(indent: number): string {
    return this.#lines[this.#next]?.slice(indent) ?? "";
  }

  #readCollection(indent: number, depth: number): Value | null {
    if (depth > MOST_NESTING) {
      this.#firstBadLine ??= this.#next + 1;
      return null;
    }
    const content = this.#content(indent);
    if (ITEM.test(content)) return this.#readSequence(indent, depth);
    return KEY.test(content) ? this.#readMapping(indent, depth) : null;
  }

  #readSequence(indent: number, depth: number): Value {
    const line = this.#next + 1;
    const items: Value[] = [];
    let endLine = line;
    while (this.#continuesAt(indent) && ITEM.test(this.#content(indent))) {
      const itemLine = this.#next + 1;
      // Without its dash, the item reads as any other block that is indented further.
      this.#lines[this.#next] = " ".repeat(indent + 1) + this.#content(indent + 1);
      const item = this.#readNested(indent, depth) ?? { line: itemLine, endLine: itemLine };
      endLine = item.endLine;
      // Events, pods and nodes have no list of their own this near the top.
      if (depth <= 1) this.#takeItem(item);
      else items.push(item);
    }
    return { line, endLine, items };
  }

  #readMapping(indent: number, depth: number): Value {
    const fields = new Map<string, Value>();
    const mapping: Value = { line: this.#next + 1, endLine: this.#next + 1, fields };
    while (this.#continuesAt(indent)) {
      const content = this.#content(indent);
      const match = ITEM.test(content) ? null : KEY.exec(content);
      const key = match?.[1] ?? match?.[2] ?? match?.[3];
      // A key that comes again starts the next document, where several were appended to one file.
      if (!match || key === undefined || fields.has(key)) break;
      const line = ++this.#next;
      const rest = content.slice(match[0].length);
      const value = /^(#|$)/.test(rest) ? this.#readBelowKey(indent, depth) : this.#readScalar(rest, indent);
      if (value) value.line = line;
      mapping.endLine = value?.endLine ?? line;
      if (value && key !== IGNORED_FIELD) fields.set(key, value);
    }
    return mapping;
  }

  /** Passes over lines that are indented further but belong to nothing. */
  #continuesAt(indent: number): boolean {
    let found = this.#peekIndent();
    for (; found > indent; found = this.#peekIndent()) {
      this.#next++;
      this.#firstBadLine ??= this.#next;
    }
    return found === indent;
  }

  /** A key's sequence may be indented no further than the key. */
  #readBelowKey(indent: number, depth: number): Value | null {
    if (this.#peekIndent() === indent && ITEM.test(this.#content(indent)))
      return this.#readCollection(indent, depth + 1);
    return this.#readNested(indent, depth);
  }

  #readNested(outerIndent: number, depth: number): Value | null {
    const indent = this.#peekIndent();
    if (indent <= outerIndent) return null;
    const collection = this.#readCollection(indent, depth + 1);
    if (collection) return collection;
    const first = this.#content(indent);
    this.#next++;
    return this.#readScalar(first, outerIndent);
  }

  /** Reads the value that starts as `first` on the line just read, and goes on over lines that are indented further. */
  #readScalar(first: string, outerIndent: number): Value {
    const line = this.#next;
    for (let ahead = line; ahead < this.#lines.length; ahead++) {
      const indent = this.#lines[ahead]?.search(/\S/) ?? -1;
      if (indent > outerIndent) this.#next = ahead + 1;
      else if (indent >= 0) break;
    }
    const further = this.#lines.slice(line, this.#next);
    const folded = further.length === 0 ? first.trimEnd() : [first, ...further].map((part) => part.trim()).join(" ");
    const text = further.some((part) => part.trim() === "") ? undefined : simpleScalar(folded);
    if (text !== undefined) return valueOf(text, line, this.#next);
    try {
      const source = [`key: ${first}`, ...further.map((part) => part.slice(outerIndent))].join("\n");
      const data = library().parse(source, { schema: "failsafe", logLevel: "error" }) as { key: unknown };
      return valueOf(data.key, line, this.#next);
    } catch {
      this.#firstBadLine ??= line;
      return valueOf(folded.replace(/^["']/, ""), line, this.#next);
    }
  }
}

/** A scalar's value, or undefined where reading it takes the library. */
function simpleScalar(source: string): string | null | undefined {
  if (source === "null" || source === "~" || source === "{}" || source === "[]") return null;
  if (!NEEDS_LIBRARY.test(source)) return source.includes(" #") ? source.split(" #", 1)[0]?.trimEnd() : source;
  return SIMPLY_DOUBLE_QUOTED.exec(source)?.[1] ?? SINGLE_QUOTED.exec(source)?.[1]?.replaceAll("''", "'");
}

function library(): typeof Yaml {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Reading is synchronous, and most runs never need it.
  return require("yaml") as typeof Yaml;
}
