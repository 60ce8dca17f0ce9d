import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";

/** A JSON value that knows its line. A path that leads nowhere gives an empty value, so chains need no checks. */
export class Json {
  readonly #node: Node | undefined;
  readonly #lineAt: (offset: number) => number;

  private constructor(node: Node | undefined, lineAt: (offset: number) => number) {
    this.#node = node;
    this.#lineAt = lineAt;
  }

  /** Reads as much of a cut or malformed text as it can. */
  static parse(text: string, firstLine = 1): Json {
    const lineAt = (offset: number): number => {
      let line = firstLine;
      for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
      return line;
    };
    try {
      return new Json(parseTree(text), lineAt);
    } catch {
      // The parser recurses, so nesting without end overflows the stack.
      return new Json(undefined, lineAt);
    }
  }

  get exists(): boolean {
    return this.#node !== undefined && this.#node.type !== "null";
  }

  get line(): number {
    return this.#lineAt(this.#node?.offset ?? 0);
  }

  get lastLine(): number {
    return this.#lineAt(this.#node ? this.#node.offset + this.#node.length - 1 : 0);
  }

  /** A string, number or boolean as text. Anything else is empty. */
  get text(): string {
    return this.#node?.value === undefined || this.#node.value === null ? "" : String(this.#node.value);
  }

  get items(): Json[] {
    return this.#node?.type === "array"
      ? (this.#node.children ?? []).map((child) => new Json(child, this.#lineAt))
      : [];
  }

  at(...path: JSONPath): Json {
    return new Json(this.#node && findNodeAtLocation(this.#node, path), this.#lineAt);
  }
}

/** Cuts out each object that lies inside one other object, so that a large report is never held whole. */
export function* innerObjects(lines: Iterable<string>): Generator<{ text: string; line: number }, "whole" | "cut"> {
  let depth = 0;
  let number = 0;
  let firstLine = 0;
  let pieces: string[] = [];
  for (const line of lines) {
    number++;
    let start = 0;
    const scanner = /[{}]/.test(line) ? createScanner(line, true) : null;
    while (scanner && scanner.getPosition() < line.length) {
      scanner.scan();
      const offset = scanner.getTokenOffset();
      if (line[offset] === "{" && ++depth === 2) [start, firstLine, pieces] = [offset, number, []];
      if (line[offset] === "}" && --depth === 1)
        yield { text: [...pieces, line.slice(start, offset + 1)].join("\n"), line: firstLine };
    }
    if (depth >= 2) pieces.push(line.slice(start));
  }
  if (depth >= 2) yield { text: pieces.join("\n"), line: firstLine };
  return depth === 0 ? "whole" : "cut";
}
