import assert from "node:assert/strict";
import { mergeFailures } from "../../src/failures/merge";
import { mayHoldFailures, readFailures } from "../../src/failures/read";
import { settle } from "../../src/log/clock";
import type { Attempt, Failure, Section } from "../../src/model/failure";
import type { RunInfo } from "../../src/model/run";

const UNKNOWN: RunInfo = {
  job: null,
  id: null,
  result: null,
  description: null,
  type: null,
  started: null,
  finished: null,
  repos: [],
  revision: null,
  url: null,
  testgrid: null,
};
const CLOCK = { reference: Date.UTC(2026, 0, 2), zoneOffsetMs: 0, bootTime: null };

/** The text of each file by its path, or of the build log alone. A text loses its first line break and its indentation. */
export type Files = Record<string, string> | string;

export function failuresIn(files: Files, info: Partial<RunInfo> = {}): ReturnType<typeof mergeFailures> {
  const facts = Object.entries(typeof files === "string" ? { "build-log.txt": files } : files)
    .filter(([path, text]) => mayHoldFailures(path, dedent(text)))
    .map(([path, text]) => readFailures(path, dedent(text).split("\n")));
  return mergeFailures(facts, { ...UNKNOWN, ...info }, (_, stamp) => settle(stamp, CLOCK));
}

/** Compares the failures with lines of the form `kind name @ file:line,line`. */
export function checkFailures(files: Files, expected: string[], info: Partial<RunInfo> = {}): void {
  assert.deepEqual(failuresIn(files, info).failures.map(summary), expected);
}

export function summary({ kind, flaky, test, attempts }: Failure): string {
  return `${flaky ? "flaky" : kind} ${test} @ ${attempts[0].at.file}:${attempts.map(({ at }) => at.line).join(",")}`;
}

/** The first attempt of the only failure. */
export function onlyAttempt(files: Files, info: Partial<RunInfo> = {}): Attempt {
  const [failure, ...others] = failuresIn(files, info).failures;
  assert.deepEqual(others.map(summary), []);
  assert.ok(failure, "Nothing failed.");
  return failure.attempts[0];
}

export function reasonLines({ reasons }: Attempt): number[] {
  return reasons.map(({ line }) => line);
}

export function windowText({ window }: Attempt): string | null {
  return window && [window.from, window.to].map((time) => new Date(time).toISOString().slice(11, 19)).join("-");
}

export function outline(sections: readonly Section[] = [], indent = ""): string[] {
  return sections.flatMap(({ name, status, fromLine, toLine, children }) => [
    `${indent}${fromLine}-${toLine} ${status} ${name}`,
    ...outline(children, `${indent}  `),
  ]);
}

export function dedent(text: string): string {
  const indent = /^\n( *)/.exec(text)?.[1];
  return indent === undefined ? text : text.slice(1).replace(new RegExp(`^${indent}`, "gm"), "");
}
