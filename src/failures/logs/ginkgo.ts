import { addFinding, addSection, count, DEPTH, type Finding, type Found, NO_SPAN } from "../facts";
import { keep } from "../keep";
import { type OutputLine, stampNear } from "../lines";
import { labelsAdded, type SpecName, specName } from "../names";
import { listedAttempt, specFinding, suiteFinding } from "../specAttempt";
import { MAX_ATTEMPTS, SpecBlock } from "./specBlock";

const RULE = /^(?:[•SP]*| {2})-{30}$/;
const SUITE_START = /^\s*Running Suite: (.+?)(?: - (?:\/|[A-Z]:).*)?$|^\[\d+\] (.+) - \d+\/\d+ specs/;
const SUITE_ENDING = /^\s*(?:Summarizing \d+ Failures?:|Ran \d+ of \d+ Specs in )/;
const VERDICT = /^\s*(SUCCESS|FAIL)! -/;
const SUITE_REASON = /^\s*FAIL! - (.+?) -- /;
const PROCESS_ENDED = /^(?:Ginkgo ran \d+ suites? in |FAIL\t)/;
const SUMMARY_ENTRY = /^\s*\[(?:FAIL|Fail|PANICKED!|Panic!|TIMEDOUT|Timeout\.\.\.|INTERRUPTED|ABORTED)\] (.+)/;
/** How each of the patterns above starts, but for a summary's entry. It spares most lines all of them. */
const ANY_BOUNDARY = /^(?:[•SP]*-| *(?:Running Suite|SUCCESS!|FAIL!|Summarizing |Ran |---)|\[\d|\t|Ginkgo ran|FAIL\t)/;
/** A run's page in Deck shows a spec's name, and below it JUnit's message, type and body between braces. */
const DECK_NAME =
  /^(?:.*?[Ss]uite(?:: \S+)?: (?=\[It\] )|(?:[^[]*: (?=\[))?(?=.*expand_less))(.+?)(?:\s*expand_less.*|\t[\dhms.]+)?$/;
const DECK_BODY = /(?:^| )(?:failed|panicked|timedout|interrupted|aborted) (?=\[[A-Z]{6,11}\] )/;
const UNNAMED: SpecName = { test: "Unnamed spec", kind: "test" };

/** Reads the console output of Ginkgo v1 and v2, serial or parallel, at any verbosity. */
export class GinkgoReader {
  readonly #found: Found;
  #block = new SpecBlock();
  #suite: { name: string; start: OutputLine } | null = null;
  #inSummary = false;
  #entry: { line: OutputLine; name: string } | null = null;
  /** The failures of the current suite, by name and by the nodes that Ginkgo v1 announced for them. */
  readonly #failed = new Map<string, Finding>();

  constructor(found: Found) {
    this.#found = found;
  }

  push(line: OutputLine): void {
    const { text } = line;
    if (this.#suite === null && this.#readPage(line)) return;
    if (!this.#inSummary && !ANY_BOUNDARY.test(text)) return this.#block.push(line);
    const suite = SUITE_START.exec(text);
    const verdict = VERDICT.exec(text)?.[1];
    if (suite) {
      this.#closeBlock();
      this.#failed.clear();
      this.#suite = { name: keep(suite[1] ?? suite[2] ?? ""), start: line };
      this.#inSummary = false;
    } else if (verdict) {
      this.#closeSuite(line, verdict === "SUCCESS");
    } else if (this.#suite && !this.#inSummary && PROCESS_ENDED.test(text)) {
      this.#block.abandon();
      this.#closeBlock();
    } else if (SUITE_ENDING.test(text)) {
      this.#closeBlock();
      this.#inSummary = true;
    } else if (RULE.test(text)) {
      // Progress reports come between indented rules, in the middle of a spec.
      if (text.startsWith(" ") && !this.#suite?.start.text.startsWith(" ")) return;
      this.#closeBlock();
      this.#inSummary = false;
    } else if (this.#inSummary) {
      this.#readSummary(line);
    } else {
      this.#block.push(line);
    }
  }

  end(): void {
    this.#closeBlock();
  }

  #readPage(line: OutputLine): boolean {
    const { text } = line;
    const name = text.includes(": [It] ") || text.includes("expand_less") ? DECK_NAME.exec(text)?.[1] : undefined;
    if (name !== undefined) {
      this.#closeBlock();
      this.#block.title = keep(name);
      return true;
    }
    const body = text.includes("ed [") || text.includes("out [") ? DECK_BODY.exec(text) : null;
    if (body === null) return false;
    if (this.#block.status !== null) this.#closeBlock();
    this.#block.failAt({ ...line, text: text.slice(body.index + body[0].length) });
    return true;
  }

  #closeBlock(): void {
    this.#closeEntry();
    const block = this.#block;
    this.#block = new SpecBlock();
    const { first, last, status } = block;
    if (first === null || last === null || (status === null && block.steps.length === 0)) return;
    const name = block.name;
    const [attempt, ...retries] = block.attempts();
    if (attempt) {
      const failure = this.#record(name ?? UNNAMED, [attempt, ...retries]);
      // A report may name the same spec, so a nameless one stands only where nothing else does.
      if (name === null) failure.role = "step";
      failure.flaky = status === "passed";
      if (block.nodes.includes("[It] ")) this.#failed.set(keep(block.nodes), failure);
    } else if (status === "passed" && name?.kind === "test" && block.nodes !== "") {
      // Ginkgo v1 prints a retry as a spec of its own.
      const earlier = this.#failed.get(block.hasHeader ? name.test : block.nodes);
      if (earlier) earlier.flaky = true;
    }
    if (name === null) return;
    const span = { from: stampNear(block.firstDated), to: block.firstDated ? stampNear(last) : null };
    const lines = { fromLine: first.number, toLine: last.number };
    addSection(this.#found, { name: name.test, status: status ?? "step", ...lines, span, depth: DEPTH.spec });
    block.steps.forEach((step, index) => {
      const toLine = (block.steps[index + 1]?.line ?? last.number + 1) - 1;
      addSection(this.#found, {
        name: step.name,
        status: "step",
        fromLine: step.line,
        toLine,
        span: NO_SPAN,
        depth: DEPTH.specStep,
      });
    });
  }

  #record(name: SpecName, attempts: Finding["attempts"]): Finding {
    const earlier = this.#failed.get(name.test);
    if (earlier) {
      // Each parallel process reports the same set-up failure again.
      if (name.kind === "test" && earlier.attempts.length < MAX_ATTEMPTS) earlier.attempts.push(...attempts);
      return earlier;
    }
    const failure = specFinding(name, attempts);
    // Nor does a process that only heard of another's failure stand in for the one that failed.
    const hearsay = name.kind === "setup" && failure.role !== "own";
    if (addFinding(this.#found, failure) && !hearsay) this.#failed.set(name.test, failure);
    return failure;
  }

  /** The summary adds a failure only if its block is missing, as when the start of the log is cut off. */
  #readSummary(line: OutputLine): void {
    const entry = SUMMARY_ENTRY.exec(line.text)?.[1];
    // A name may hold line breaks, so an entry lasts until its location.
    if (entry === undefined && this.#entry && line.text !== "" && !/\S:\d+$/.test(line.text)) {
      this.#entry.name = keep(`${this.#entry.name} ${line.text}`);
      return;
    }
    this.#closeEntry();
    if (entry !== undefined) this.#entry = { line, name: entry };
  }

  #closeEntry(): void {
    if (this.#entry === null) return;
    const { line } = this.#entry;
    const name = specName(this.#entry.name);
    this.#entry = null;
    if (this.#failed.has(name.test)) return;
    const known = [...this.#failed.values()];
    if (known.some(({ test }) => labelsAdded(test ?? "", name.test) < Infinity)) return;
    const unnamed = known.find(({ test }) => test === UNNAMED.test);
    if (unnamed?.attempts.length === 1) Object.assign(unnamed, name, { role: "own" });
    else this.#record(name, [listedAttempt(line)]);
  }

  #closeSuite(line: OutputLine, passed: boolean): void {
    this.#closeBlock();
    if (passed) for (const failure of this.#failed.values()) failure.flaky = true;
    const reason = this.#failed.size === 0 ? SUITE_REASON.exec(line.text)?.[1] : undefined;
    if (reason) addFinding(this.#found, suiteFinding(this.#suite?.name ?? "Ginkgo suite", reason, line));
    count(this.#found, "passed", 0);
    for (const [, tests, outcome] of line.text.matchAll(/(\d{1,9}) (Passed|Failed|Pending|Skipped)/g)) {
      count(this.#found, outcome === "Passed" ? "passed" : outcome === "Failed" ? "failed" : "skipped", Number(tests));
    }
    if (this.#suite) {
      const { name, start } = this.#suite;
      const lines = { fromLine: start.number, toLine: line.number };
      addSection(this.#found, {
        name,
        status: passed ? "passed" : "failed",
        ...lines,
        span: NO_SPAN,
        depth: DEPTH.suite,
      });
    }
    this.#suite = null;
    this.#inSummary = false;
    this.#failed.clear();
  }
}
