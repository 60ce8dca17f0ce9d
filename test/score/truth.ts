import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Line {
  file: string;
  line: number;
}

export interface Truth {
  run: string;
  fault: string;
  node: string | null;
  pod: string | null;
  symptom: Line | null;
  bestCause: Line | null;
  cause: { file: string; from: number; to: number }[];
  diagnosis?: string;
  links: { from: Line; to: Line; why: string }[];
  decoys: Line[];
}

const JSON_REACH = 40;
const TIMES = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?|\d\d:\d\d:\d\d(\.\d+)?|m=\+[\d.]+/g;

export function readTruth(folder: string): Truth[] {
  return JSON.parse(readFileSync(join(folder, "truth.json"), "utf8"));
}

export function causeLines({ cause }: Truth): Line[] {
  return cause.flatMap(({ file, from, to }) =>
    Array.from({ length: to - from + 1 }, (_, i) => ({ file, line: from + i })),
  );
}

/** A line matches a label if it is that line, a repeat that differs only in time, or near it in a JSON file. */
export function lineMatcher(root: string): (found: Line, labelled: Line) => boolean {
  const files = new Map<string, string[]>();
  const untimed = ({ file, line }: Line) => {
    if (!files.has(file)) files.set(file, readFileSync(join(root, file), "utf8").split("\n"));
    return files.get(file)?.[line - 1]?.replace(TIMES, "");
  };
  return (found, labelled) => {
    if (found.file !== labelled.file) return false;
    if (found.file.endsWith(".json")) return Math.abs(found.line - labelled.line) <= JSON_REACH;
    return found.line === labelled.line || untimed(found) === untimed(labelled);
  };
}
