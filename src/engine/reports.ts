import { statSync } from "node:fs";
import { mergeFailures } from "../failures/merge";
import { readJunit } from "../failures/reports/junit";
import { LineReader, MAX_REPORT_LINE_BYTES } from "../indexing/read/lineReader";
import { templateOf } from "../log/template";
import type { Failure } from "../model/failure";
import { shorten } from "../model/format";
import type { ReportedFailure } from "../model/history";
import type { RunInfo } from "../model/run";

export interface RunReports {
  /** `path` is a report's place in the run, and `file` is on disk. */
  reports: { path: string; file: string }[];
  result: string | null;
}

/** What a run's JUnit reports say. */
export interface TestResults {
  failures: ReportedFailure[];
  passed: string[];
  /** A pruned report names a go test only when it fails, and otherwise says that its package passed. */
  passedPackages: string[];
  packagesOfFailed: { test: string; goPackage: string }[];
}

const MESSAGE_LINES = 3;
const LINE_LENGTH = 300;

const UNKNOWN_RUN: RunInfo = {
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

/** Reads JUnit reports without opening their run. */
export function readTestResults({ reports, result }: RunReports): TestResults {
  const passed = new Set<string>();
  const passedPackages = new Set<string>();
  const notePass = (test: string, goPackage: string | null): void => {
    passed.add(test);
    if (goPackage !== null) passedPackages.add(goPackage);
  };
  const facts = reports.map(({ path, file }) => {
    const lines = new LineReader(
      { path: file, from: 0, to: statSync(file).size },
      { maxLineBytes: MAX_REPORT_LINE_BYTES },
    );
    return { file: path, source: "junit" as const, ...readJunit(lines, notePass) };
  });
  const { failures } = mergeFailures(facts, { ...UNKNOWN_RUN, result }, () => null);
  return {
    failures: failures.map(reported),
    passed: [...passed],
    passedPackages: [...passedPackages],
    packagesOfFailed: failures.flatMap(({ test, goPackage }) => (goPackage === null ? [] : { test, goPackage })),
  };
}

function reported({ test, kind, flaky, attempts }: Failure): ReportedFailure {
  const lines = attempts[0].message
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "")
    .slice(0, MESSAGE_LINES);
  const message = lines.map((line) => shorten(line, LINE_LENGTH)).join("\n");
  const { reason } = attempts[0];
  return { test, kind, flaky, message, reason, template: templateOf(reason) };
}
