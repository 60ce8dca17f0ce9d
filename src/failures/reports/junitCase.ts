import { explained } from "../explained";
import { finding, type Finding, type FoundAttempt, nothingFound, type Span } from "../facts";
import { GoOutput } from "../goOutput";
import { leakFinding, missedMeasurement, reportsLeak, statedAt, stepFinding } from "../harness";
import { keep } from "../keep";
import { bareFailure, embeddedLines, isoStamp, type OutputLine } from "../lines";
import { GoTestReader } from "../logs/goTest";
import { specName } from "../names";
import { MAX_MESSAGE, SpecAttempt, specFinding, startsRetry } from "../specAttempt";
import { tellingLines } from "../suspects";

export interface JunitText {
  tag: string;
  /** The `message` attribute. */
  summary: string;
  body: string;
  fromLine: number;
  toLine: number;
}

export interface JunitCase {
  /** The names of the suites around it, the outermost first. */
  suites: string[];
  attributes: Partial<Record<"name" | "classname" | "status" | "time" | "timestamp", string>>;
  fromLine: number;
  toLine: number;
  skipped: boolean;
  failures: JunitText[];
  output: JunitText[];
}

/** Of a longer output only the end is read, where the failure is. */
const MAX_OUTPUT_LENGTH = 2 << 20;

type Writer = "harness" | "verify" | "clusterloader" | "go-test" | "ginkgo" | "other";

/** Harness steps and a suite's set-up are reported as cases too. */
export function isTest(testCase: JunitCase): boolean {
  const writer = writerOf(testCase);
  return writer !== "harness" && writer !== "clusterloader" && specName(nameOf(testCase)).kind === "test";
}

/** The name that the case's failure has, or would have. */
export function testName(testCase: JunitCase): string {
  const name = nameOf(testCase);
  const { classname } = testCase.attributes;
  const writer = writerOf(testCase);
  if (writer === "verify") return keep(`verify-${name}.sh`);
  // kuttl and JUnit itself repeat a case's name in many classes.
  const ambiguous = writer === "other" && classname && (/^step \d/.test(name) || !name.includes(" "));
  return ambiguous ? keep(`${classname} ${name}`) : specName(name).test;
}

/** The failures of one case, read in the way of the tool that wrote it. */
export function caseFindings(testCase: JunitCase): Finding[] {
  const retried = testCase.output.some(({ body }) => body.includes("Attempt #1 Failed"));
  if (testCase.failures.length === 0 && !retried) return [];
  const findings = readCase(testCase);
  const span = spanOf(testCase);
  for (const attempt of findings.flatMap(({ attempts }) => attempts)) {
    attempt.block = { fromLine: testCase.fromLine, toLine: testCase.toLine };
    attempt.span = { ...span, from: attempt.span.from ?? span.from, to: attempt.span.to ?? span.to };
    attempt.at.stamp ??= attempt.span.to;
  }
  // openshift-tests runs some tests only to inform, and says so in their message.
  const informs = testCase.failures.some(({ body }) => body.includes("NON-BLOCKING FAILURE"));
  return informs ? findings.map((failure) => ({ ...failure, incidental: true })) : findings;
}

function readCase(testCase: JunitCase): Finding[] {
  const name = nameOf(testCase);
  const writer = writerOf(testCase);
  const output = testCase.output.flatMap(lastLinesOf);
  const [failure] = testCase.failures;
  if (writer === "ginkgo" || failure === undefined) return readSpec(name, output, failure);
  const lines = failureLines(failure);
  const at = lines[0] ?? bareFailure(failure.fromLine);
  if (writer === "go-test") return [readGoTest(testCase, at, [...output, ...lines])];
  const ofPackage =
    writer === "other" && lines.some(({ text }) => text.startsWith("--- FAIL: ")) ? readPackage(testCase, lines) : [];
  if (ofPackage.length > 0) return ofPackage;
  const leak = lines.find(reportsLeak);
  if (leak) return [leakFinding(leak, lines)];
  const missed = lines.flatMap((line) => missedMeasurement(line) ?? []);
  if (missed.length > 0) return missed;
  const message = lines.length > 0 ? lines.slice(0, MAX_MESSAGE) : [at];
  const attempt =
    writer === "harness" || writer === "verify"
      ? stepAttempt(at, message, output)
      : testAttempt(at, message, output, failure);
  if (writer === "harness" || writer === "clusterloader") return [stepFinding(name, attempt)];
  return [finding("own", writer === "verify" ? "build" : "test", testName(testCase), attempt)];
}

/** A test's message opens with its point. Where it has none, the test's output may. */
function testAttempt(
  at: OutputLine,
  message: readonly OutputLine[],
  output: readonly OutputLine[],
  failure?: JunitText,
): FoundAttempt {
  // The `message` attribute is the runner's own choice of words.
  const summary = explained(embeddedLines(failure?.summary ?? "", at.number).slice(0, MAX_MESSAGE));
  if (!summary.reason.isWrapper && !failure?.body.trimStart().startsWith(failure.summary.slice(0, 20)))
    return { ...statedAt(at, summary.lines, message), reason: summary.reason };
  const printed = tellingLines(output.slice(-MAX_MESSAGE));
  const stated = explained(message, [...tellingLines(message), ...printed]);
  const { reason, lines } =
    stated.reason.isWrapper && printed.length > 0 ? explained(printed.slice(0, 1), stated.lines) : stated;
  return { ...statedAt(at, lines, message), reason };
}

/** A step's message may be the end of its log, where the point comes last. */
function stepAttempt(at: OutputLine, message: readonly OutputLine[], output: readonly OutputLine[]): FoundAttempt {
  const best = tellingLines(message);
  if (best.length === 0) return testAttempt(at, message, output);
  const { reason, lines } = explained(best.slice(0, 1), best);
  return reason.isWrapper ? testAttempt(at, message, output) : { ...statedAt(at, lines, message), reason };
}

/** Kubernetes prunes its reports to one case for each package, which holds the output of the tests that failed. */
function readPackage(testCase: JunitCase, lines: readonly OutputLine[]): Finding[] {
  const found = nothingFound();
  const reader = new GoTestReader(found);
  for (const line of lines) reader.push(line);
  reader.end();
  return found.findings.map((failure) => ({ ...failure, goPackage: packageOf(testCase) }));
}

/** The Go package that a case of a pruned report stands for. */
export function packageOf({ attributes: { classname = "", name = "" } }: JunitCase): string | null {
  const parent = /^(?:\[[\w-]+\] )?([\w.-]+\.[a-z]+(?:\/[\w./-]+)?)$/.exec(classname)?.[1];
  return parent && /^[a-z][\w.-]*$/.test(name) ? keep(`${parent}/${name}`) : null;
}

function readSpec(name: string, output: readonly OutputLine[], failure: JunitText | undefined): Finding[] {
  const attempts: FoundAttempt[] = [];
  let attempt = new SpecAttempt();
  for (const line of output) {
    attempt.push(line);
    if (!startsRetry(line)) continue;
    attempts.push(attempt.finish(line, []));
    attempt = new SpecAttempt();
  }
  if (failure) {
    const lines = failureLines(failure);
    const header = bareFailure(failure.fromLine);
    for (const line of lines) attempt.push(line);
    // Ginkgo v1 puts the message between two source locations.
    const message = lines.filter(({ text }, at) => !/^\S+:\d+$/.test(text) || lines[at - 1]?.text.endsWith("Panicked"));
    const last = attempt.finish(header, message.slice(0, MAX_MESSAGE));
    attempts.push({ ...last, at: { ...last.at, line: failure.fromLine } });
  }
  const [first, ...retries] = attempts;
  return first ? [specFinding(specName(name), [first, ...retries])] : [];
}

function readGoTest(testCase: JunitCase, at: OutputLine, lines: readonly OutputLine[]): Finding {
  const name = nameOf(testCase);
  const output = new GoOutput();
  for (const line of lines) output.push(line);
  const attempt = { ...statedAt(at, []), ...output.explain(at) };
  const goPackage = keep(testCase.attributes.classname || (testCase.suites.at(-1) ?? "")) || null;
  // Converters invent a case for a package that failed outside its tests.
  const wholePackage = /^(?:TestMain|Failure|\[\w+ failed\])$/.test(name);
  const wrapsSuite = lines.some(({ text }) => text.startsWith("FAIL! -"));
  const test = wholePackage ? (goPackage ?? name) : name;
  const failure = finding(
    wholePackage || wrapsSuite ? "step" : "own",
    wholePackage ? "setup" : "test",
    keep(test),
    attempt,
  );
  return { ...failure, framework: "go-test", goPackage };
}

function lastLinesOf({ body, fromLine, toLine }: JunitText): OutputLine[] {
  if (body.length <= MAX_OUTPUT_LENGTH) return embeddedLines(body, fromLine, toLine);
  const end = body.slice(-MAX_OUTPUT_LENGTH);
  return embeddedLines(end, Math.max(fromLine, toLine + 1 - end.split("\n").length), toLine);
}

/** The body, led by the `message` attribute where that adds to it. */
function failureLines({ summary, body, fromLine, toLine }: JunitText): OutputLine[] {
  const lines = embeddedLines(body, fromLine, toLine);
  const adds = !/^(?:Failed)?$/i.test(summary) && !body.includes(summary.split("\n")[0] ?? "");
  const all = adds ? [...embeddedLines(summary, fromLine), ...lines] : lines;
  const isText = ({ text }: OutputLine): boolean => text !== "";
  return all.slice(Math.max(0, all.findIndex(isText)), all.findLastIndex(isText) + 1);
}

function writerOf(testCase: JunitCase): Writer {
  const { name = "", classname = "", status } = testCase.attributes;
  const owners = [classname, testCase.suites.at(-1) ?? ""];
  if (owners.some((owner) => /^(?:e2e\.go|kubetest2?|step graph)$/.test(owner))) return "harness";
  if (/^(?:Run multi-stage test |Run template |Build image |Clone the correct source)/.test(name)) return "harness";
  if (owners.includes("ClusterLoaderV2")) return "clusterloader";
  if (classname === "verify") return "verify";
  if (/^(?:(?:Test|Example|Fuzz|Benchmark)\S*|Failure|\[\w+ failed\])$/.test(name)) return "go-test";
  if (specName(name).kind === "setup") return "ginkgo";
  // Some projects put a prefix before their go tests' names.
  if (/(?:^|\/)Test[A-Z_]\S*$/.test(name) && !name.includes(" ")) return "go-test";
  const likeGinkgo = testCase.failures.some(({ body }) => /^(?:\[[A-Z]+\] |\S+\.go:\d+\n|fail \[)/.test(body));
  // A tool that sums up other runs keeps their specs' names, but has a verdict of its own in the `message` attribute.
  const hasVerdict = testCase.failures.some(({ summary, body }) => summary !== "" && !body.includes(summary));
  const isNamedAsSpec = name.startsWith("[") && !hasVerdict;
  return likeGinkgo || isNamedAsSpec || /^(?:timedout|panicked|interrupted)$/.test(status ?? "") ? "ginkgo" : "other";
}

/** The case's name, without the suite's name that some reporters put before it. */
function nameOf({ attributes: { name = "", classname = "" } }: JunitCase): string {
  const rest = classname.includes(" ") && name.startsWith(classname) ? name.slice(classname.length) : "";
  return (/^[:.]? ?(\[.*)/s.exec(rest)?.[1] ?? name).trim() || classname || "Unnamed test";
}

function spanOf({ attributes: { timestamp, time } }: JunitCase): Span {
  const from = isoStamp(timestamp);
  const durationMs = Math.round(Number(time) * 1000);
  if (!Number.isSafeInteger(durationMs) || durationMs < 0) return { from, to: null };
  return { from, to: from && { ...from, ms: from.ms + durationMs }, durationMs };
}
