import { type Found, nothingFound } from "../facts";
import { type OutputLine, outputLines } from "../lines";
import { GinkgoReader } from "./ginkgo";
import { GoTestReader } from "./goTest";
import { JobReader } from "./job";
import { OpenShiftTestsReader } from "./openShiftTests";
import { withoutChatterOfPassed } from "./passedSpecs";
import { RunnersReader } from "./runners";

interface LogReader {
  push(line: OutputLine): void;
  end?(): void;
}

/** One log may hold the output of every tool, one inside another, so each reader sees each line. */
export function readLog(lines: Iterable<string>): Found {
  const found = nothingFound();
  const readers: LogReader[] = [
    new GinkgoReader(found),
    new OpenShiftTestsReader(found),
    new GoTestReader(found),
    new RunnersReader(found),
    new JobReader(found),
  ];
  for (const line of outputLines(withoutChatterOfPassed(lines, found))) {
    for (const reader of readers) reader.push(line);
  }
  for (const reader of readers) reader.end?.();
  found.findings.sort((a, b) => a.attempts[0].block.toLine - b.attempts[0].block.toLine);
  return found;
}
