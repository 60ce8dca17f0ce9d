import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { SignatureProblem } from "../model/signature";
import { type Fault, prepareInferred, prepareSignature } from "./prepare";
import type { PreparedSignature } from "./prepared";
import { FILE_KEYS, FORMAT_VERSION, muteSchema } from "./schema";

export interface SignatureFile {
  file: string;
  signatures: DefinedSignature[];
  mutes: { id: string; line: number }[];
  problems: SignatureProblem[];
}

export interface DefinedSignature {
  signature: PreparedSignature;
  line: number;
  matches: string[];
  ignores: string[];
}

type Path = Fault["path"];

/** Reads a YAML or JSON file of signatures. A faulty signature becomes a problem at its line, and the rest are kept. */
export function parseSignatureFile(file: string, text: string): SignatureFile {
  return new SignatureFileReader(file, text).read();
}

class SignatureFileReader {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #result: SignatureFile;

  constructor(file: string, text: string) {
    this.#document = parseDocument(text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      logLevel: "error",
    });
    this.#result = { file, signatures: [], mutes: [], problems: [] };
  }

  read(): SignatureFile {
    for (const { pos, message, code } of this.#document.errors) {
      const advice = code === "BAD_DQ_ESCAPE" ? " Put a pattern in single quotes, or double its backslashes." : "";
      this.#reportAt(this.#lineAt(pos[0]), `Not valid YAML: ${message}.${advice}`);
    }
    const content = this.#content();
    if (content && this.#hasKnownVersion(content.version)) {
      for (const key of Object.keys(content).filter((name) => !FILE_KEYS.includes(name))) {
        this.#report([key], `Unknown key "${key}". A signature file has version, signatures, inferred and mute.`);
      }
      for (const key of ["signatures", "inferred"]) {
        this.#list(content, key).forEach((value, index) => this.#readSignature(value, [key, index]));
      }
      this.#list(content, "mute").forEach((value, index) => this.#readMute(value, ["mute", index]));
    }
    this.#result.problems.sort((a, b) => a.line - b.line);
    return this.#result;
  }

  #content(): Record<string, unknown> | undefined {
    try {
      const content: unknown = this.#document.toJS();
      if (isMap(this.#document.contents)) return content as Record<string, unknown>;
      if (content !== null) this.#report([], `Expected "version: ${FORMAT_VERSION}" and a list under "signatures:".`);
    } catch (error) {
      // An alias without an anchor shows only when the document is converted.
      this.#report([], `Not valid YAML: ${error instanceof Error ? error.message : String(error)}.`);
    }
    return undefined;
  }

  #hasKnownVersion(version: unknown): boolean {
    if (version === FORMAT_VERSION) return true;
    if (Number(version) > FORMAT_VERSION) {
      const formats = `This file has format version ${String(version)}, and this Prowlens reads ${FORMAT_VERSION}.`;
      this.#report(["version"], `${formats} Update Prowlens to use it.`);
      return false;
    }
    this.#report(["version"], `Start the file with "version: ${FORMAT_VERSION}".`);
    return true;
  }

  #list(content: Record<string, unknown>, key: string): unknown[] {
    const value = content[key] ?? [];
    if (Array.isArray(value)) return value;
    this.#report([key], `"${key}" must be a list, with a dash before each item.`);
    return [];
  }

  #readSignature(value: unknown, path: Path): void {
    if (this.#hasSyntaxError(path)) return;
    const prepared = path[0] === "inferred" ? prepareInferred(value) : prepareSignature(value);
    if ("faults" in prepared) {
      for (const fault of prepared.faults) this.#report([...path, ...fault.path], fault.message);
      return;
    }
    const { id } = prepared.signature;
    const earlier = this.#result.signatures.find(({ signature }) => signature.id === id);
    if (earlier) this.#report([...path, "id"], `Signature "${id}" is already defined on line ${earlier.line}.`);
    else this.#result.signatures.push({ ...prepared, line: this.#lineOf(path) });
  }

  #readMute(value: unknown, path: Path): void {
    const id = muteSchema.safeParse(value).data;
    if (id === undefined) this.#report(path, `"mute" takes the ids of signatures.`);
    else this.#result.mutes.push({ id, line: this.#lineOf(path) });
  }

  /** The parser recovers from an error by guessing, and a guess must not be used as a signature. */
  #hasSyntaxError(path: Path): boolean {
    const node = this.#document.getIn(path, true);
    const [start, end] = (isNode(node) ? node.range : undefined) ?? [0, 0];
    return this.#document.errors.some(({ pos }) => pos[0] >= start && pos[0] < end);
  }

  /** The line of the key or item at a path, or of its nearest ancestor where it is missing. */
  #lineOf(path: Path): number {
    if (path.length === 0) return 1;
    const parent = this.#document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : this.#document.getIn(path, true);
    return isNode(node) && node.range ? this.#lineAt(node.range[0]) : this.#lineOf(path.slice(0, -1));
  }

  #lineAt(offset: number): number {
    return Math.max(1, this.#lines.linePos(offset).line);
  }

  #report(path: Path, message: string): void {
    this.#reportAt(this.#lineOf(path), message);
  }

  #reportAt(line: number, message: string): void {
    this.#result.problems.push({ file: this.#result.file, line, message });
  }
}
