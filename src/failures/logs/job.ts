import { anyOf } from "../anyOf";
import { addFinding, finding, type Finding, type Found, type FoundAttempt, type Role } from "../facts";
import { failedLoadTest, leakFinding, missedMeasurement, reportsLeak, statedAt, stepFinding } from "../harness";
import { keep } from "../keep";
import { type OutputLine, stampNear } from "../lines";
import { Suspects } from "../suspects";
import { isWrapper } from "../words/weight";
import { Diagnostics } from "./diagnostics";
import { endedAt, type EndedStep, Steps } from "./steps";

const MAKE_ERROR = anyOf(
  /^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+:\d+: )?(.+)\] (?:Error \d+|Killed|Terminated)$/,
  /^g?make(?:\[\d+\])?: \*\*\* No rule to make target [`']([^']+)/,
);
const GO_BUILD_FAILED = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/;
const KUBETEST_VERDICT = /\.go:\d+: Something went wrong: (.*)/;
const CI_OPERATOR_VERDICT = /could not run steps: step (\S+) failed: /;
const TIME_LIMIT = anyOf(
  /"msg":"(Process did not finish before \S+ timeout|Entrypoint received interrupt: \w+)"/,
  /\.go:\d+: ((?:Abort|Interrupt) after \S+ timeout during .*)/,
);
const EXIT = anyOf(
  /^\+* ?EXIT_VALUE=[1-9]|"msg":"Error executing test process"/,
  /^!!! (?:\[[\d :]+\] )?(?:Call tree:|Error in )|^# FAILED|^Test Suite Failed$/,
  /^Error: (?:exit status \d|error encountered during )|^FAIL: [\w.-]+$|^ERROR: failed to create cluster/,
  /^\d+ issues:$|^Reporting job state 'failed'/,
  /^##\[error\]|^Error: Process completed with exit code|^ERROR: (?:Job failed: |script returned exit code|Build did NOT)/,
  /^Finished: FAILURE$|^(?:\[INFO\] )?BUILD FAIL(?:URE|ED)|^FAILED: Build did NOT|^error: failed to execute wrapped command/,
);
const ENDING_START =
  /^(?:g?make|FAIL|!!! |# FAILED|Test Suite Failed|E[RrX]|\++ ?EXIT|\d+ issues|Reporting|##\[e|Finished|BUILD|\[INFO\] B|error: f)/;
const ENDING_WORDS = ["Something went", "could not run", '"msg":"', "timeout during"];
/** A resource, or the heading of a kind of resource. */
const LEAK_ROW = /^(?:\+\S|\[ [\w -]+ \]$|@@ )/;
const MAX_LEAK_ROWS = 200;
const MAX_STEP_NAME_LENGTH = 100;

/** Reads what surrounds the tests in a build log: compilers, linters, make, harness steps and the job's exit. */
export class JobReader {
  readonly #found: Found;
  readonly #steps: Steps;
  readonly #suspects = new Suspects();
  readonly #reported = new Set<string>();
  #diagnostics = new Diagnostics();
  #leak: { count: OutputLine; rows: OutputLine[] } | null = null;
  #verdict: { step: string; line: OutputLine; before: FoundAttempt; quoted: Suspects } | null = null;
  #start: OutputLine | null = null;
  #loadTestStart: OutputLine | null = null;
  #last: OutputLine | null = null;

  constructor(found: Found) {
    this.#found = found;
    this.#steps = new Steps(found);
  }

  push(line: OutputLine): void {
    if (line.text === "") return;
    this.#last = line;
    if (this.#start === null || (this.#start.clock === null && line.clock !== null))
      this.#start = { ...line, number: 1 };
    this.#diagnostics.push(line);
    this.#readLeak(line);
    this.#readMeasurement(line);
    const step = this.#steps.push(line);
    if (step) return this.#readStepEnd(step, line);
    if (this.#verdict && line.text.startsWith("Reporting job state")) this.#closeVerdict();
    this.#verdict?.quoted.push(line);
    this.#suspects.push(line);
    if (mayEnd(line.text)) this.#readEnding(line);
  }

  end(): void {
    this.#closeVerdict();
    if (this.#leak) this.#report(leakFinding(this.#leak.count, this.#leak.rows));
    if (this.#last && !this.#blameDiagnostics(this.#last, null, "exit")) {
      this.#report(finding("guess", "job", null, this.#endedAt(this.#last)));
    }
  }

  #readEnding(line: OutputLine): void {
    const { text } = line;
    const make = MAKE_ERROR.exec(text);
    const goPackage = GO_BUILD_FAILED.exec(text)?.[1];
    const verdict = KUBETEST_VERDICT.exec(text)?.[1];
    const ciStep = CI_OPERATOR_VERDICT.exec(text)?.[1];
    // Each of ci-operator's steps has a time limit of its own, which fails only that step.
    const limit = this.#steps.isQuoting ? null : TIME_LIMIT.exec(text);
    // A verify script reports its own result, whatever failed inside it.
    if (this.#steps.running?.startsWith("verify-") && !limit) return;
    if (/^\+ EXIT_VALUE=0$/.test(text)) {
      // The script succeeded, so it survived whatever commands failed on the way.
      this.#found.findings = this.#found.findings.filter(({ role }) => role !== "step" && role !== "exit");
      this.#diagnostics = new Diagnostics();
    } else if (make) {
      const name = keep(`make ${make[1] ?? make[2]}`);
      if (!this.#blameDiagnostics(line, name, "own")) this.#report(finding("step", "build", name, this.#endedAt(line)));
    } else if (goPackage) {
      this.#readBuildFailure(goPackage, line);
    } else if (verdict !== undefined) {
      if (!this.#blameDiagnostics(line, null, "own")) this.#readVerdict(verdict, line);
    } else if (ciStep) {
      this.#closeVerdict();
      if (this.#blameDiagnostics(line, null, "own")) return;
      this.#verdict = { step: ciStep, line, before: this.#endedAt(line), quoted: new Suspects() };
    } else if (limit) {
      const attempt = statedAt(line, [line]);
      const span = { from: stampNear(this.#start), to: attempt.at.stamp };
      this.#report(finding("status", "job", null, { ...attempt, span, message: keep(limit[1] ?? limit[2] ?? "") }));
    } else if (EXIT.test(text) && !this.#blameDiagnostics(line, null, "own")) {
      // Scripts may survive a command's failure, so of several exits the last one counts.
      const earlier = this.#found.findings.findIndex(({ role, test }) => role === "exit" && test === null);
      if (earlier >= 0) this.#found.findings.splice(earlier, 1);
      addFinding(this.#found, finding("exit", "job", null, this.#endedAt(line)));
    }
  }

  /** ci-operator states a failure of its own in its verdict. For a pod's, it goes on to quote the end of the pod's log. */
  #closeVerdict(): void {
    if (this.#verdict === null) return;
    const { step, line, before, quoted } = this.#verdict;
    this.#verdict = null;
    const stated = { ...statedAt(line, [line]), span: before.span };
    const inQuote = quoted.best().length > 0 ? endedAt(this.#last ?? line, line, quoted) : before;
    this.#report(stepFinding(step, isWrapper(line.text) ? { ...inQuote, span: before.span } : stated));
  }

  #readBuildFailure(goPackage: string, line: OutputLine): void {
    const { first, findings } = this.#diagnostics;
    // `go test` may print its compile errors long before the packages' results.
    if (first) this.#blameDiagnostics(findings.at(-1) ?? first, null, "own");
    else this.#report(finding("step", "build", keep(`build ${goPackage}`), this.#endedAt(line)));
  }

  #readStepEnd({ name, failed, attempt }: EndedStep, line: OutputLine): void {
    const verifies = /^(?:SUCCESS|FAILED) /.test(line.text);
    if (failed && !this.#blameDiagnostics(line, name, "own")) {
      this.#report(verifies ? finding("own", "build", name, attempt) : stepFinding(name, attempt));
    }
    // kubetest does not say yet whether its tests passed. All that it does after them is to dump logs and tear down.
    if (/^(?:Node Tests|Test)$/.test(kubetestStep(name))) this.#suspects.enter("dump", line);
    if (verifies) this.#diagnostics = new Diagnostics();
  }

  #readVerdict(verdict: string, line: OutputLine): void {
    const blamed = this.#steps.blamedBy(verdict);
    for (const { name, attempt } of blamed) this.#report(stepFinding(kubetestStep(name), attempt));
    if (blamed.length > 0 || reportsLeak(line)) return;
    const attempt = statedAt(line, [line]);
    const span = { from: stampNear(this.#start), to: attempt.at.stamp };
    this.#report(
      stepFinding(verdict.startsWith("starting e2e cluster") ? "Up" : "kubetest", {
        ...attempt,
        span,
        message: keep(verdict),
      }),
    );
  }

  #readLeak(line: OutputLine): void {
    if (this.#leak === null) {
      if (reportsLeak(line)) this.#leak = { count: line, rows: [] };
    } else if (line.number === (this.#leak.rows.at(-1) ?? this.#leak.count).number + 1 && LEAK_ROW.test(line.text)) {
      if (this.#leak.rows.length < MAX_LEAK_ROWS) this.#leak.rows.push(line);
    }
  }

  #readMeasurement(line: OutputLine): void {
    if (line.text.includes("] Running ") && /clusterloader\.go:\d+\] Running /.test(line.text))
      this.#loadTestStart = line;
    const missed = missedMeasurement(line) ?? failedLoadTest(line);
    if (missed === null) return;
    missed.attempts[0].span = { from: stampNear(this.#loadTestStart ?? this.#start), to: stampNear(line) };
    this.#report(missed);
  }

  #blameDiagnostics(end: OutputLine, name: string | null, role: Role): boolean {
    const { first, findings, tool } = this.#diagnostics;
    if (first === null || !this.#diagnostics.explain(end)) return false;
    const attempt = statedAt(first, findings, findings.includes(first) ? findings : [first, ...findings]);
    attempt.block.toLine = Math.max(attempt.block.toLine, end.number);
    this.#report(
      finding(role, "build", name ?? keep(tool), {
        ...attempt,
        reason: { text: keep((findings[0] ?? first).text.trim()), isWrapper: false },
        span: { from: stampNear(this.#start), to: stampNear(end) },
      }),
    );
    this.#diagnostics = new Diagnostics();
    return true;
  }

  #endedAt(end: OutputLine): FoundAttempt {
    return endedAt(end, this.#start ?? end, this.#suspects);
  }

  #report(added: Finding): void {
    const key = `${added.role} ${added.test}`;
    if (!this.#reported.has(key) && addFinding(this.#found, added)) this.#reported.add(key);
  }
}

/** Spares most lines the patterns of every ending. */
function mayEnd(text: string): boolean {
  return ENDING_START.test(text) || ENDING_WORDS.some((words) => text.includes(words));
}

/** The name that kubetest's own report gives to the step that runs this command. */
function kubetestStep(command: string): string {
  if (/e2e-up\.sh|kube-up\.sh|(?:create|update|validate) cluster/.test(command)) return "Up";
  if (/e2e-down\.sh|kube-down\.sh|delete cluster/.test(command)) return "TearDown";
  if (command.includes("log-dump")) return "DumpClusterLogs";
  if (command.includes("e2e_node")) return "Node Tests";
  return command.includes("ginkgo-e2e.sh") ? "Test" : command.slice(0, MAX_STEP_NAME_LENGTH);
}
