import { anyOf } from "../anyOf";
import type { OutputLine } from "../lines";

const COMPILER = anyOf(
  /^(?:vet: |ERROR: )?[\w./@+-]+\.(?:go|sh|bash|c|cc|cpp|h|proto|py|ya?ml|md|tsx?):\d+:\d+:? (?!note: )/,
  // Some of golangci-lint's linters give no column.
  /^[\w./@+-]+\.go:\d+: .* \([\w-]+\)$/,
  /^\S+\.tsx?\(\d+,\d+\): error /,
);
const SHELLCHECK_PLACE = /^In \S+ line \d+:$/;
const SHELLCHECK_FINDING = /^\s*\^-*\^? SC\d+/;
const MAX_FINDINGS = 20;
/** A command that is still running this many lines after its last diagnostic has survived it. */
const REACH = 60;

/** The complaints of compilers and linters that nothing has been blamed on yet. */
export class Diagnostics {
  /** The first ones, since later errors often only follow from them. */
  findings: OutputLine[] = [];
  /** The line that introduces the first finding, or else that finding. */
  first: OutputLine | null = null;
  tool = "";
  #lastLine = 0;
  #previous: OutputLine | null = null;
  #place: OutputLine | null = null;

  push(line: OutputLine): void {
    const { text } = line;
    const previous = this.#previous?.text ?? "";
    if (text.startsWith("In ") && SHELLCHECK_PLACE.test(text)) this.#place = line;
    else if (this.#place && SHELLCHECK_FINDING.test(text)) this.#add(line, this.#place, "shellcheck");
    else if (isDiagnosticAfter(text, previous)) this.#add(line, line, toolOf(text, previous));
    this.#previous = line;
  }

  /** Whether a command that fails at this line failed because of them. */
  explain(line: OutputLine): boolean {
    return this.first !== null && line.number - this.#lastLine <= REACH;
  }

  #add(line: OutputLine, first: OutputLine, tool: string): void {
    if (!this.explain(line)) {
      this.findings = [];
      this.first = first;
      this.tool = tool;
    }
    if (this.findings.length < MAX_FINDINGS) this.findings.push(line);
    this.#lastLine = line.number;
  }
}

/** Whether these are a compiler's or a linter's words. */
export function isDiagnostic(text: string): boolean {
  return COMPILER.test(text) || SHELLCHECK_FINDING.test(text) || /^\S+\.go:\d+: /.test(text);
}

function isDiagnosticAfter(text: string, previous: string): boolean {
  if (text.startsWith(" ") || !text.includes(":")) return false;
  // Below the name of a package, even a place without a column is the compiler's.
  return COMPILER.test(text) || (previous.startsWith("# ") && /^\S+\.go:\d+: /.test(text));
}

function toolOf(text: string, previous: string): string {
  const goPackage = /^# \[?([^\s\]]+)/.exec(previous)?.[1];
  if (goPackage) return `build ${goPackage}`;
  if (/\[SC\d+\]$/.test(text)) return "shellcheck";
  return /\.go:.* \([\w-]+\)$/.test(text) ? "golangci-lint" : "build";
}
