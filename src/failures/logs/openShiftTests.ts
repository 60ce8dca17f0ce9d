import { addFinding, addSection, DEPTH, type Finding, type Found, type Span } from "../facts";
import { isoStamp, type OutputLine } from "../lines";
import { specName } from "../names";
import { SpecAttempt, specFinding } from "../specAttempt";

const RESULT = /^(passed|failed|skipped): \((?:(\d+)h)?(?:(\d+)m)?([\d.]+)(m?s)\) (\S+) "(.*)"$/;
const STARTED = /^started: \(?\d+\/\d+\/\d+/;
const MAX_MESSAGE = 200;

/** Reads `openshift-tests`, which runs each spec in a process of its own and prints its output above a result line. */
export class OpenShiftTestsReader {
  readonly #found: Found;
  readonly #failed = new Map<string, Finding[]>();
  #output: { attempt: SpecAttempt; message: OutputLine[]; fromLine: number } | null = null;

  constructor(found: Found) {
    this.#found = found;
  }

  push(line: OutputLine): void {
    const result = RESULT.exec(line.text);
    if (result) this.#readResult(line, result);
    if (result || STARTED.test(line.text)) {
      this.#output = { attempt: new SpecAttempt(), message: [], fromLine: line.number + 1 };
    } else if (this.#output) {
      const { attempt, message } = this.#output;
      if (message.length === 0 && !line.text.startsWith("fail [")) attempt.push(line);
      else if (message.length < MAX_MESSAGE) message.push(line);
    }
  }

  #readResult(line: OutputLine, [, outcome, hours, minutes, rest, unit, time, title = ""]: RegExpExecArray): void {
    const name = specName(title.replaceAll('\\"', '"'));
    const seconds = Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(rest) / (unit === "ms" ? 1000 : 1);
    const span: Span = { from: null, to: isoStamp(time), durationMs: Math.round(seconds * 1000) || 0 };
    const status = outcome === "passed" || outcome === "failed" ? outcome : "skipped";
    const block = { fromLine: this.#output?.fromLine ?? line.number, toLine: line.number };
    addSection(this.#found, { name: name.test, status, ...block, span, depth: DEPTH.goTest });
    const earlier = this.#failed.get(name.test) ?? [];
    if (status === "passed") for (const failure of earlier) failure.flaky = true;
    if (status !== "failed") return;

    // Newer releases also print Ginkgo's own report of the spec, under a shorter name.
    const { findings } = this.#found;
    const printed = findings.at(-1);
    if (printed?.framework === "ginkgo" && printed.attempts[0].at.line >= block.fromLine) findings.pop();
    const attempt = (this.#output?.attempt ?? new SpecAttempt()).finish(
      this.#output?.message[0] ?? line,
      this.#output?.message ?? [],
    );
    const at = { line: attempt.at.line, stamp: attempt.at.stamp ?? span.to };
    const failure = specFinding(name, [{ ...attempt, at, block, span: attempt.span.from ? attempt.span : span }]);
    if (addFinding(this.#found, failure)) this.#failed.set(name.test, [...earlier, failure]);
  }
}
