import { getOrAdd } from "../../model/collections";
import { GO_DURATION, millisecondsIn } from "../../model/goDuration";
import { addFinding, addSection, DEPTH, type Finding, type Found, type Span } from "../facts";
import { keep } from "../keep";
import { isoStamp, type OutputLine } from "../lines";
import { specName } from "../names";
import { listedAttempt, SpecAttempt, specFinding } from "../specAttempt";

const RESULT = new RegExp(String.raw`^(passed|failed|flaked|skipped): \((${GO_DURATION})\) (\S+) "(.*)"$`);
const STARTED = /^started: \(?\d+\/\d+\/\d+/;
const LIST_HEADING = /^(?:(?:Failing|Flaky) (?:tests|invariants)|Blocking test failures):$/;
/** Other runners have such lists too. These names start with a tag, such as `[sig-network]`. */
const LISTED = /^(?:\t\* )?(\[[^\]]+\].*)/;
const MESSAGE_START = /^(?:fail \[|flake: )/;
const MAX_MESSAGE = 200;

/** Reads `openshift-tests`, which runs each spec in a process of its own and prints its output above a result line. */
export class OpenShiftTestsReader {
  readonly #found: Found;
  readonly #failed = new Map<string, Finding[]>();
  /** ci-operator prints a failed step's log, and then the end of it again. */
  readonly #failedResults = new Set<string>();
  #output: { attempt: SpecAttempt; message: OutputLine[]; fromLine: number } | null = null;
  #list: { flaky: boolean; started: boolean } | null = null;

  constructor(found: Found) {
    this.#found = found;
  }

  push(line: OutputLine): void {
    const { text } = line;
    if (text.endsWith(":") && LIST_HEADING.test(text)) {
      this.#list = { flaky: text.startsWith("Flaky"), started: false };
      this.#output = null;
      return;
    }
    if (this.#list && this.#readListed(line, this.#list)) return;
    const result = text.endsWith('"') ? RESULT.exec(text) : null;
    if (result) this.#readResult(line, result);
    if (result || (text.startsWith("started: ") && STARTED.test(text))) {
      this.#output = { attempt: new SpecAttempt(), message: [], fromLine: line.number + 1 };
    } else if (this.#output) {
      const { attempt, message } = this.#output;
      if (message.length === 0 && !MESSAGE_START.test(text)) attempt.push(line);
      else if (message.length < MAX_MESSAGE) message.push(line);
    }
  }

  /** The closing lists have the last word, and are the only mention of the invariants that a monitor checked. */
  #readListed(line: OutputLine, list: { flaky: boolean; started: boolean }): boolean {
    if (line.text === "" && !list.started) return true;
    const title = LISTED.exec(line.text)?.[1];
    if (title === undefined) {
      // A name without a tag does not end the list, but is only believed if it has a result.
      if (line.text === "") this.#list = null;
      list.started = true;
      return false;
    }
    list.started = true;
    const name = specName(title);
    if (!this.#failed.has(name.test)) this.#record(specFinding(name, [listedAttempt(line)]));
    for (const failure of this.#failed.get(name.test) ?? []) failure.flaky = list.flaky;
    return true;
  }

  #readResult(line: OutputLine, [, outcome, duration, time, title = ""]: RegExpExecArray): void {
    const name = specName(title.replaceAll('\\"', '"'));
    const span: Span = { from: null, to: isoStamp(time), durationMs: millisecondsIn(duration) };
    const status = outcome === "failed" || outcome === "skipped" ? outcome : "passed";
    const block = { fromLine: this.#output?.fromLine ?? line.number, toLine: line.number };
    addSection(this.#found, { name: name.test, status, ...block, span, depth: DEPTH.goTest });
    if (outcome === "passed") for (const failure of this.#failed.get(name.test) ?? []) failure.flaky = true;
    if (outcome !== "failed" && outcome !== "flaked") return;

    // Newer releases also print Ginkgo's own report of the spec, under a shorter name.
    const { findings } = this.#found;
    const printed = findings.at(-1);
    if (printed?.framework === "ginkgo" && printed.attempts[0].at.line >= block.fromLine) findings.pop();
    if (this.#failedResults.has(line.text)) return;
    const attempt = (this.#output?.attempt ?? new SpecAttempt()).finish(
      this.#output?.message[0] ?? line,
      this.#output?.message ?? [],
    );
    const at = { line: attempt.at.line, stamp: attempt.at.stamp ?? span.to };
    const failure = specFinding(name, [{ ...attempt, at, block, span: attempt.span.from ? attempt.span : span }]);
    if (this.#record({ ...failure, flaky: outcome === "flaked" })) this.#failedResults.add(keep(line.text));
  }

  /** Says whether there was room for it. */
  #record(failure: Finding): boolean {
    const test = failure.test ?? "";
    if (!addFinding(this.#found, failure)) return false;
    getOrAdd(this.#failed, test, () => []).push(failure);
    return true;
  }
}
