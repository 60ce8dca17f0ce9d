import type { Entity, Stamp } from "../model/entry";
import type { Failure, Section, TestTally } from "../model/failure";
import type { Reason } from "./words/reason";

/** What one file says about failures. It depends on no other file, and survives JSON. */
export interface FailureFacts {
  file: string;
  source: "log" | "ginkgo-json" | "junit" | "prow";
  findings: Finding[];
  tally: TestTally | null;
  sections: FoundSection[];
  /** Why a part of the file could not be read. */
  problems: string[];
}

/** What a reader adds to as it goes. */
export type Found = Omit<FailureFacts, "file" | "source">;

/**
 * How much a finding says, which decides whether it stands beside others.
 * - `own`: a failure in its own right, such as a test or a compile error.
 * - `aside`: went wrong whatever else did, and excuses nothing else: a teardown, a leak.
 * - `status`, `pod`: Prow ended the job, and what the job's pod shows.
 * - `step`: a named step failed, perhaps only because something inside it did.
 * - `exit`: the log shows that the job failed, but not in which step.
 * - `guess`: where to look if the run turns out to have failed.
 */
export type Role = "own" | "aside" | "status" | "pod" | "step" | "exit" | "guess";

export interface Finding extends Omit<Failure, "attempts" | "test" | "incidental"> {
  /** Null for the job as a whole. */
  test: string | null;
  role: Role;
  incidental?: boolean;
  attempts: [FoundAttempt, ...FoundAttempt[]];
}

export interface Spot {
  line: number;
  stamp: Stamp | null;
}

export interface Span {
  from: Stamp | null;
  to: Stamp | null;
  /** Stands in for an end that is missing. */
  durationMs?: number;
}

export interface FoundAttempt {
  at: Spot;
  message: string;
  /** Set where the reader saw more than `message` keeps. */
  reason?: Pick<Reason, "text" | "isWrapper">;
  doing?: string;
  inCleanUp?: boolean;
  aftermathLine?: number;
  block: { fromLine: number; toLine: number };
  span: Span;
  named: Entity[];
  mentioned: Entity[];
  reasons: Spot[];
}

export interface FoundSection extends Omit<Section, "window" | "children"> {
  span: Span;
  /** A section can hold only sections of a greater depth. */
  depth: number;
}

/** Harness steps hold go tests, one of which may run a Ginkgo suite. Subtests count up from `goTest`. */
export const DEPTH = { step: 0, goTest: 1, suite: 100, spec: 101, specStep: 102 };

/** How many lines are given as the reasons of one attempt. */
export const MAX_REASONS = 5;

export const NO_SPAN: Span = { from: null, to: null };

const MAX_FINDINGS = 10_000;
const MAX_SECTIONS = 50_000;
const TOO_MANY = `Only the first ${MAX_FINDINGS} failures are listed.`;

export function nothingFound(): Found {
  return { findings: [], tally: null, sections: [], problems: [] };
}

export function finding(role: Role, kind: Failure["kind"], test: string | null, attempt: FoundAttempt): Finding {
  return { test, role, kind, framework: null, goPackage: null, flaky: false, attempts: [attempt] };
}

/** Says whether there was room for it. */
export function addFinding(found: Found, added: Finding): boolean {
  if (found.findings.length < MAX_FINDINGS) {
    found.findings.push(added);
    return true;
  }
  if (!found.problems.includes(TOO_MANY)) found.problems.push(TOO_MANY);
  return false;
}

export function addSection(found: Found, section: FoundSection): void {
  const room = MAX_SECTIONS + (section.status === "failed" ? MAX_FINDINGS : 0);
  if (section.depth === DEPTH.specStep ? hasRoomForSteps(found) : found.sections.length < room)
    found.sections.push(section);
}

/** In a huge log, the steps inside specs give way first, and failures last. */
export function hasRoomForSteps({ sections }: Found): boolean {
  return sections.length < MAX_SECTIONS / 2;
}

export function count(found: Found, outcome: keyof TestTally, tests = 1): void {
  found.tally ??= { passed: 0, failed: 0, skipped: 0 };
  found.tally[outcome] += tests;
}
