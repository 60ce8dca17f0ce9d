import { SaxesParser } from "saxes";
import { getOrAdd } from "../../model/collections";
import { addFinding, count, type Finding, type Found, nothingFound } from "../facts";
import { keep } from "../keep";
import { bareFailure } from "../lines";
import { suiteFinding } from "../specAttempt";
import { caseFindings, isTest, type JunitCase, type JunitText, packageOf, testName } from "./junitCase";

const FAILURE_TAGS = new Set(["failure", "error", "flakyFailure", "flakyError", "rerunFailure", "rerunError"]);
const OUTPUT_TAGS = new Set(["system-out", "system-err"]);

interface Outcomes {
  passed: boolean;
  failed: boolean;
  findings: Finding[];
}

/**
 * Reads a JUnit report one case at a time. What precedes a cut or a malformed part is kept. `onPassed` hears of each
 * test that passed, under the name that its failure would have, and of the Go package if the case stands for one.
 */
export function readJunit(lines: Iterable<string>, onPassed?: (test: string, goPackage: string | null) => void): Found {
  const found = nothingFound();
  const tests = new Map<string, Outcomes>();
  const ofSuites: Finding[] = [];
  const problem = parseCases(lines, ofSuites, (testCase) => {
    const findings = caseFindings(testCase).filter((failure) => addFinding(found, failure));
    if (!isTest(testCase)) return;
    // Ginkgo v2 reports a spec once however often it ran, so there a repeated name is another spec.
    const serial = testCase.attributes.status === undefined ? "" : tests.size;
    const key = keep([...testCase.suites, testCase.attributes.classname, testCase.attributes.name, serial].join("\n"));
    const outcomes = getOrAdd(tests, key, (): Outcomes => ({ passed: false, failed: false, findings: [] }));
    const failed = testCase.failures.some(({ tag }) => !tag.startsWith("flaky"));
    outcomes.failed ||= failed;
    const passed = !failed && !testCase.skipped;
    outcomes.passed ||= passed;
    if (passed) onPassed?.(testName(testCase), packageOf(testCase));
    outcomes.findings.push(...findings);
  });
  for (const { passed, failed, findings } of tests.values()) {
    count(found, passed ? "passed" : failed ? "failed" : "skipped");
    for (const failure of findings) failure.flaky = passed;
  }
  if (found.findings.length === 0) found.findings.push(...ofSuites);
  if (problem !== null) found.problems.push(problem);
  return found;
}

/** Returns what is wrong with the XML, if that may have cost a case. */
function parseCases(
  lines: Iterable<string>,
  ofSuites: Finding[],
  onCase: (testCase: JunitCase) => void,
): string | null {
  const parser = new SaxesParser();
  const suites: string[] = [];
  let testCase: JunitCase | null = null;
  let text: JunitText | null = null;
  let tagLine = 1;
  let depth = 0;
  let problem: string | null = null;
  const closeCase = (): void => {
    if (testCase) onCase({ ...testCase, toLine: parser.line });
    testCase = null;
  };
  const append = (piece: string): void => {
    if (text) text.body += piece;
  };
  parser.on("error", ({ message }) => {
    // Colour codes in a test's output and a title above the report break the rules of XML, but lose nothing.
    if (depth > 0 && !/character/.test(message))
      problem ??= `The XML is malformed at line ${parser.line}, so cases may be missing.`;
  });
  parser.on("opentagstart", () => (tagLine = parser.line));
  parser.on("opentag", ({ name: tag, attributes }) => {
    depth++;
    if (tag === "testsuite") suites.push(attributes.name ?? "");
    if (attributes.name === "SpecialSuiteFailureReason" && attributes.value)
      ofSuites.push(suiteFinding(keep(suites.at(-1) ?? "Ginkgo suite"), attributes.value, bareFailure(tagLine)));
    if (tag === "testcase") {
      closeCase();
      testCase = openCase(suites, attributes, tagLine);
    }
    if (testCase === null) return;
    if (tag === "skipped") testCase.skipped = true;
    if (!FAILURE_TAGS.has(tag) && !OUTPUT_TAGS.has(tag)) return;
    text = { tag, summary: attributes.message ?? "", body: "", fromLine: parser.line, toLine: parser.line };
    (FAILURE_TAGS.has(tag) ? testCase.failures : testCase.output).push(text);
  });
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("closetag", ({ name: tag }) => {
    depth--;
    if (text?.tag === tag) {
      text.toLine = parser.line;
      text = null;
    }
    if (tag === "testcase") closeCase();
    if (tag === "testsuite") suites.pop();
  });
  // To XML a lone carriage return ends a line, which would shift every later line number.
  for (const line of lines) parser.write(`${line.replaceAll("\r", "")}\n`);
  closeCase();
  return depth > 0 ? "The report is cut short, so later cases are missing." : problem;
}

function openCase(suites: readonly string[], attributes: JunitCase["attributes"], line: number): JunitCase {
  const skipped = /^(?:skipped|pending|notrun|disabled)$/.test(attributes.status ?? "");
  return { suites: [...suites], attributes, fromLine: line, toLine: line, skipped, failures: [], output: [] };
}
