// The labels of test/corpus, and the strict check of a cause against them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cause, Triage } from "../../src/model/answers";

export interface Line {
  file: string;
  line: number;
}

/** See test/corpus/README.md. */
export interface Truth {
  run: string;
  test?: string;
  kind?: string;
  conditions?: string[];
  fault: string;
  node: string | null;
  otherNodes?: (string | null)[];
  pod: string | null;
  symptom: Line | null;
  bestCause: Line | null;
  cause: { file: string; from: number; to: number }[];
  diagnosis?: string | null;
  links: { from: Line; to: Line; why: string }[];
  decoys: Line[];
}

/** The parts of the strict check, and what was wrong in each. A right answer has none. */
export type Faults = Partial<Record<"cause" | "title" | "node" | "root" | "decoy", string>>;

export interface Verdict {
  /** The cause that was judged. */
  cause: Cause | undefined;
  faults: Faults;
}

const JSON_REACH = 40;
const TIMES = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?|\d\d:\d\d:\d\d(\.\d+)?|m=\+[\d.]+/g;
const CONTROL_PLANE = /-(control-plane|master)$/;

export const isOwnFault = ({ fault }: Truth) => fault === "none-infrastructure";
export const isRight = ({ faults }: Verdict) => Object.keys(faults).length === 0;
export const placeOf = (place: Line | null | undefined) => (place ? `${place.file}:${place.line}` : "none");

/** Judges the first cause that explains the labelled failure. */
export function judge(root: string, truth: Truth, { failures, causes }: Pick<Triage, "failures" | "causes">): Verdict {
  const { symptom, test } = truth;
  if (!symptom) return { cause: causes[0], faults: causes[0] ? { cause: "a healthy run has a cause" } : {} };
  const failure = failures.findIndex(({ at, test: name }) =>
    test ? name.replace("[It] ", "").includes(test) : at?.file === symptom.file && at.line === symptom.line,
  );
  if (failure < 0) return { cause: undefined, faults: { cause: "the failure was not found" } };
  const cause = causes.find(({ explains }) => explains.includes(failure));
  if (!cause) return { cause, faults: isOwnFault(truth) ? {} : { cause: "no cause" } };
  return { cause, faults: faultsOf(root, truth, cause) };
}

function faultsOf(root: string, truth: Truth, { title, node, evidence }: Cause): Faults {
  const matches = lineMatcher(root);
  // A decoy's text may come again as a true symptom, as start-up noise does, so a cause line is never one.
  const decoy = evidence.find(
    (place) => truth.decoys.some((one) => matches(place, one)) && !holdsCause(root, truth, [place]),
  );
  const faults: Faults = {};
  if (!new RegExp(truth.diagnosis ?? "", "i").test(title)) faults.title = `wanted /${truth.diagnosis}/`;
  if (!fitsNode(truth, node)) faults.node = `got ${node}, wanted ${truth.node ?? "no worker"}`;
  if (!holdsCause(root, truth, evidence.slice(0, 1))) faults.root = `wanted ${placeOf(truth.bestCause)} or the like`;
  if (decoy) faults.decoy = placeOf(decoy);
  return faults;
}

/** A fault of the control plane or of an object belongs to no worker. A wrong assertion may name where its pod ran. */
function fitsNode(truth: Truth, node: string | null): boolean {
  const isWorker = (name: string | null) => name !== null && !CONTROL_PLANE.test(name);
  const fits = (labelled: string | null) => (isWorker(labelled) ? node === labelled : !isWorker(node));
  return isOwnFault(truth) || [truth.node, ...(truth.otherNodes ?? [])].some(fits);
}

export function causeLines({ cause }: Truth): Line[] {
  return cause.flatMap(({ file, from, to }) =>
    Array.from({ length: to - from + 1 }, (_, i) => ({ file, line: from + i })),
  );
}

export function holdsCause(root: string, truth: Truth, places: readonly Line[]): boolean {
  const matches = lineMatcher(root);
  const labelled = causeLines(truth);
  return places.some((place) => labelled.some((line) => matches(place, line)));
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
