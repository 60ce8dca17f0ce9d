import { anyOf } from "./anyOf";
import { explained, explainedByStderr, ONLY_NAMED } from "./explained";
import { finding, type Finding, type FoundAttempt } from "./facts";
import { keep } from "./keep";
import { messageOf, type OutputLine, pushRecent, spotOf, stampNear } from "./lines";
import { entitiesOf, tellsOfOwnNamespace } from "./mentions";
import type { SpecName } from "./names";
import { tellingLines } from "./suspects";

const STATE = String.raw`\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\]`;
const TIMELINE_MARKER = new RegExp(String.raw`^\s*${STATE} in \[[\w ()]+\] - `);
const MESSAGE_START = new RegExp(String.raw`^\s*${STATE}(?: |$)`);
const MESSAGE_END = /^\s*(?:In \[[\w ()]+\] at: |::error file=)/;
const CLEAN_UP = /[Ii]n \[(?:DeferCleanup|(?:Just)?After)/;
const ANY_MARK = /^\s*(?:\[[FPTIA]|In \[|::)/;
const FRAMEWORK_FAILURE = /^\s*[A-Z][a-z]{2} [ \d]\d [\d:.]+: FAIL: /;
const DUMP_STARTS =
  /^\s*(?:STEP: (?:dump namespace information|Collecting events from|Dumping )|\[(?:Just)?AfterEach\] )/;
const SECOND_HAND = anyOf(
  /^Interrupted by Other Ginkgo Process|^Node 1 disappeared/,
  /^.*BeforeSuite (?:failed )?on (?:Node 1|Ginkgo parallel process #1)/,
);
/** Before Ginkgo 2.5, only the failures below this heading are marked, and the first one is not. */
const LATER_FAILURES = "There were additional failures detected after";
const RECORDED_AFTER_STOP = "then the following failure was recorded";
export const STEP = /^\s*STEP: (.*?)(?: @ [\d/]+ [\d:.]+| \d\d\/\d\d\/\d\d [\d:.]+)?$/;
const RETRY = /^\s*(?:Ginkgo: )?Attempt #\d+ Failed\. +Retrying/;

const MAX_OUTPUT = 150;
/** In lines. */
export const MAX_MESSAGE = 600;
/** A longer one keeps its end, where a command's stderr follows its output. */
const END_OF_MESSAGE = 20;
const LINES_BEFORE_MARKER = 10;
/** A command's stderr is followed by its exit code, and by the dump of the Go error. */
const LINES_OF_COMMAND = 16;
const COMPLAINTS = 3;

/** Whether Ginkgo v2 starts the spec again after this line. */
export function startsRetry(line: OutputLine): boolean {
  return line.text.includes("#") && RETRY.test(line.text);
}

/** A spec that was stopped because another one failed only repeats that failure. */
export function specFinding(name: SpecName, attempts: [FoundAttempt, ...FoundAttempt[]]): Finding {
  const role = SECOND_HAND.test(attempts[0].message) ? "step" : "own";
  return { ...finding(role, name.kind, name.test, attempts[0]), framework: "ginkgo", attempts };
}

/** The attempt of a test that a closing list names, and of which the log shows nothing else. */
export function listedAttempt(line: OutputLine): FoundAttempt {
  return { ...new SpecAttempt().finish(line, [line]), reason: ONLY_NAMED };
}

/** A suite that failed although none of its specs did, as when it had none to run. */
export function suiteFinding(suite: string, reason: string, line: OutputLine): Finding {
  return specFinding({ test: suite, kind: "setup" }, [new SpecAttempt().finish(line, [{ ...line, text: reason }])]);
}

/** One attempt at a Ginkgo spec, fed its output line by line, whether from a log or from a report. */
export class SpecAttempt {
  #fromLine = 0;
  #toLine = 0;
  #firstDated: OutputLine | null = null;
  #lastDated: OutputLine | null = null;
  /** The line that marks the moment of failure amid the output. The message comes after the dump. */
  #marker: OutputLine | null = null;
  #dumpStart: OutputLine | null = null;
  #step: OutputLine | null = null;
  #isPastFailure = false;
  readonly #before: OutputLine[] = [];
  readonly #after: OutputLine[] = [];
  #message: OutputLine[] = [];
  #messageEnd: OutputLine | null = null;
  #reading: "output" | "message" | "panic" = "output";

  /** Whether the output alone proves a failure. systemd also prints `[FAILED]`, but never where. */
  get failed(): boolean {
    return this.#messageEnd !== null || TIMELINE_MARKER.test(this.#marker?.text ?? "");
  }

  get #wasStopped(): boolean {
    return /\[(?:TIMEDOUT|INTERRUPTED)\]/.test(this.#message[0]?.text ?? "");
  }

  push(line: OutputLine): void {
    this.#fromLine ||= line.number;
    this.#toLine = Math.max(this.#toLine, line.number);
    const { text } = line;
    this.#isPastFailure ||= text.includes(LATER_FAILURES);
    if (this.#isPastFailure) return;
    const mayMark = ANY_MARK.test(text);
    if (mayMark && TIMELINE_MARKER.test(text)) {
      // A `[FAILED]` before the marker was the test's own output.
      if (this.#messageEnd === null) this.#message = [];
      this.#reading = "output";
      this.#marker ??= line;
    } else if (mayMark && MESSAGE_END.test(text)) {
      if (this.#reading !== "message") return;
      this.#messageEnd ??= line;
      this.#reading = this.#message[0]?.text.includes("[PANICKED]") ? "panic" : "output";
    } else if (mayMark && MESSAGE_START.test(text)) {
      this.#startMessage(line);
    } else if (this.#reading === "output") {
      this.#pushOutput(line);
    } else if (this.#reading === "message" || text !== "") {
      if (this.#message.length >= MAX_MESSAGE) this.#message.splice(-END_OF_MESSAGE, 1);
      this.#message.push(line);
      if (this.#reading === "panic") this.#reading = "output";
    }
  }

  /** `unmarked` is the message where nothing marks it, as before Ginkgo 2.5. `header` is the place of last resort. */
  finish(header: OutputLine, unmarked: readonly OutputLine[], durationMs?: number): FoundAttempt {
    const message = this.#message.length > 0 ? this.#message : unmarked;
    const marker = this.#marker;
    const stated = this.#message[0] ?? marker ?? message.find(({ text }) => text !== "") ?? header;
    const dated = [this.#messageEnd, marker, ...unmarked.slice(0, 2), this.#lastDated].find(
      (line) => line?.dated === "own",
    );
    // Ginkgo v1 dates neither its failure nor its steps, so there the spec's duration ends the span.
    const to = dated ? stampNear(dated) : spotOf(stated).stamp;
    // With only a marker, as for an attempt that was retried, the last complaint before it is all there is.
    const telling = tellingLines(
      message.length > 0 ? message : this.#before.slice(-LINES_BEFORE_MARKER).filter((line) => line !== stated),
    );
    const text = messageOf(message.length > 0 ? message : [stated, ...telling.slice(0, 1)]);
    const own = explained(message.length > 0 ? message : [stated, ...telling.slice(0, 1)], telling);
    const { reason, lines } =
      (own.reason.isWrapper && explainedByStderr(text, this.#sinceStep(LINES_OF_COMMAND))) || own;
    const aftermath = this.#dumpStart?.number ?? 0;
    return {
      at: { line: stated.number, stamp: to },
      reason,
      // Ginkgo prints the message below the dump, unless it is verbose.
      ...(aftermath > (message.at(-1)?.number ?? stated.number) && { aftermathLine: aftermath }),
      message: text.replace(MESSAGE_START, "").replace(/^[A-Z][a-z]{2} [ \d]\d [\d:.]+: (?:FAIL: )?/, "") || text,
      block: {
        fromLine: Math.min(this.#fromLine || stated.number, stated.number),
        toLine: Math.max(this.#toLine, message.at(-1)?.number ?? 0, stated.number),
      },
      span: {
        from: stampNear(this.#firstDated),
        to: dated === this.#lastDated && durationMs !== undefined ? null : to,
        ...(durationMs === undefined ? {} : { durationMs }),
      },
      doing: this.#doing(),
      ...(CLEAN_UP.test((this.#messageEnd ?? marker)?.text ?? "") && { inCleanUp: true }),
      ...entitiesOf(message, this.#before.slice(-MAX_OUTPUT), this.#after),
      reasons: lines.map((line) => ({
        line: (line === message[0] ? stated : line).number,
        stamp: to,
      })),
    };
  }

  #sinceStep(most: number): OutputLine[] {
    // In a report, all of a spec's output may stand on one line.
    const last = this.#before.slice(-most);
    return last.slice(last.findLastIndex((line) => line === this.#step) + 1);
  }

  #doing(): string {
    const since = this.#sinceStep(LINES_BEFORE_MARKER);
    const step = this.#step?.text.slice(this.#step.text.indexOf("STEP: ")).replace(STEP, "$1");
    const complaints = tellingLines(since).slice(0, COMPLAINTS);
    return keep([step, ...complaints.map(({ text }) => text)].filter(Boolean).join("\n"));
  }

  #startMessage(line: OutputLine): void {
    if (this.#messageEnd === null) {
      this.#message = [line];
      this.#reading = "message";
    } else if (this.#wasStopped && line.text.includes(RECORDED_AFTER_STOP)) {
      // A timeout says little. What the spec was waiting for comes in this second message.
      this.#message.push(line);
      this.#reading = "message";
    }
  }

  #pushOutput(line: OutputLine): void {
    const { text } = line;
    if (this.#marker === null && FRAMEWORK_FAILURE.test(text)) this.#marker = line;
    if (this.#dumpStart === null && DUMP_STARTS.test(text)) this.#dumpStart = line;
    if (this.#marker !== null || this.#messageEnd !== null || this.#dumpStart !== null) {
      if (this.#after.length < MAX_OUTPUT && tellsOfOwnNamespace(text)) this.#after.push(line);
    } else if (text !== "") {
      pushRecent(this.#before, line, MAX_OUTPUT);
      if (text.includes("STEP: ")) this.#step = line;
      // What comes before the spec's own output, such as Prow's word of an interrupt, is from its end.
      if (text.endsWith("Timeline >>")) this.#firstDated = null;
      if (line.dated !== "own") return;
      this.#firstDated ??= line;
      this.#lastDated = line;
    }
  }
}
