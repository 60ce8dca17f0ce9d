import { explained, ONLY_NAMED } from "../explained";
import { addFinding, finding, type Finding, type Found } from "../facts";
import { statedAt } from "../harness";
import { keep } from "../keep";
import type { OutputLine } from "../lines";

/** How a test runner opens its account of one failed test. The first group is the test's name. */
interface Runner {
  opens: RegExp;
  /** The account ends before this line, or at the next one's opening. */
  ends: RegExp;
  /** What an earlier line must have said, where the opening alone could be any program's. */
  after?: RegExp;
  /** The lines that hold the message, where the rest is source code. Without any, all count. */
  message?: RegExp;
  /** What stands before each line of the account. */
  margin?: RegExp;
}

const PYTHON_EXCEPTION = /^[\w.]*(?:Error|Exception|Timeout|Failure)\w*(?::|$)/;
const RUNNERS: Record<string, Runner> = {
  pytest: {
    opens: /^_+ (?:ERROR (?:at \w+ of|collecting) )?([^_\s].*?|_\w.*?) _+$/,
    after: /^=+ (?:FAILURES|ERRORS) =+$/,
    ends: /^(?:=+|-+) \w.* (?:=+|-+)$/,
    message: /^E {2,}|^(?:Expected|Got):$/,
  },
  unittest: { opens: /^(?:FAIL|ERROR): (\w+ \([\w.]+\))/, ends: /^={60}|^Ran \d+ tests? /, message: PYTHON_EXCEPTION },
  tap: { opens: /^not ok \d+ (?:- )?(?!.*# TODO)(.+?)(?: in \d+m?s\w*| # .*)?$/, ends: /^[^#\s]/, margin: /^# ?/ },
  jest: { opens: /^ {2}● (?!Console$)(.+)/, ends: /^\s+(?:>? *\d+ \||at )|^\S/ },
  vitest: { opens: /^ FAIL {2}(\S+ > .+)/, ends: /^ ❯ |^⎯/ },
  mocha: { opens: /^ {2}\d+\) ?(.*)/, after: /^ {2}\d+ failing$|^Failures:$/, ends: /^\s+(?:at |# \.?\/)|^\S/ },
  playwright: { opens: /^ {2}\d+\) (\S.* › .+?)(?: ─+)?$/, ends: /^\s+(?:>? *\d+ \||at )|^\S/ },
  cargo: { opens: /^---- (.+) stdout ----$/, ends: /^(?:stack backtrace:|note: |failures:$)/ },
  surefire: {
    opens: /^(?:\[ERROR\] )?(?!Tests run)(\S+) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/,
    ends: /^\s+at |^\[[A-Z]+\]/,
  },
  gradle: { opens: /^([\w.$]+ > .+) FAILED$/, ends: /^\s+at |^\S/ },
  robot: { opens: /^(\S.*?) +\| FAIL \|$/, ends: /^[-=]{60}/ },
};
/** Spares most lines the patterns of every runner. */
const MAY_OPEN = /^(?:[_=]|FAIL: |ERROR: |not ok | {2}(?:●|\d)| FAIL |---- |Failures:)/;
const MAY_OPEN_ENDINGS = ["!", "FAILED", "|"];
/** Robot Framework gives a suite's result in the same form as a test's, with only a count below it. */
const SUITE_COUNT = /^\d+ (?:critical )?tests?(?: total)?, \d+ passed/;
const TAP_PASS = /^ok \d+ (?:- )?(.+?)(?: in \d+m?s\w*| # .*)?$/;
const MAX_LINES = 400;

/** Reads the failed tests out of the console output of test runners other than Go's. */
export class RunnersReader {
  readonly #found: Found;
  readonly #announced = new Set<Runner>();
  readonly #failed = new Map<string, Finding>();
  #open: { runner: Runner; name: string; start: OutputLine; lines: OutputLine[] } | null = null;

  constructor(found: Found) {
    this.#found = found;
  }

  push(line: OutputLine): void {
    const { text } = line;
    if ((MAY_OPEN.test(text) || MAY_OPEN_ENDINGS.some((end) => text.endsWith(end))) && this.#opens(line)) return;
    // A retry by bats, or a later run of the same test, may pass.
    if (text.startsWith("ok ") && TAP_PASS.test(text)) {
      this.end();
      const earlier = this.#failed.get(TAP_PASS.exec(text)?.[1] ?? "");
      if (earlier) earlier.flaky = true;
    }
    if (this.#open === null) return;
    const { runner, lines } = this.#open;
    if (runner.ends.test(text) || lines.length === MAX_LINES) this.end();
    else lines.push(runner.margin ? { ...line, text: text.replace(runner.margin, "") } : line);
  }

  end(): void {
    if (this.#open === null) return;
    const { runner, name, start, lines } = this.#open;
    this.#open = null;
    const said = lines.filter(({ text }) => text !== "");
    if (SUITE_COUNT.test(said[0]?.text ?? "")) return;
    const { title, rest } = withSubtitles(name, said, runner);
    // Runners repeat their failures in a closing summary.
    if (this.#failed.has(title)) return;
    const message = messageIn(rest, runner);
    const { reason, lines: reasons } = explained(message);
    const attempt = statedAt(start, reasons, message.length > 0 ? message : [start]);
    const failure = finding("own", "test", title, { ...attempt, reason: message.length > 0 ? reason : ONLY_NAMED });
    if (addFinding(this.#found, failure)) this.#failed.set(title, failure);
  }

  #opens(line: OutputLine): boolean {
    for (const runner of Object.values(RUNNERS)) {
      if (runner.after?.test(line.text)) this.#announced.add(runner);
      const name = runner.after && !this.#announced.has(runner) ? undefined : runner.opens.exec(line.text)?.[1];
      if (name === undefined) continue;
      this.end();
      this.#open = { runner, name: keep(name), start: line, lines: [] };
      return true;
    }
    return false;
  }
}

/** Mocha gives each level of a test's name a line, and ends the last with a colon. */
function withSubtitles(name: string, lines: OutputLine[], runner: Runner): { title: string; rest: OutputLine[] } {
  const isNested = runner === RUNNERS.mocha && !name.endsWith(":") && /^ {7,}\S/.test(lines[0]?.text ?? "");
  const levels = isNested ? lines.findIndex(({ text }) => text.endsWith(":")) + 1 : 0;
  const title = [name, ...lines.slice(0, levels).map(({ text }) => text.trim())].join(" ").trim().replace(/:$/, "");
  return { title: keep(title), rest: lines.slice(levels) };
}

/** Of chained exceptions, the last is the one that failed the test. */
function messageIn(lines: readonly OutputLine[], { message }: Runner): readonly OutputLine[] {
  const isMessage = (line: OutputLine | undefined): boolean => line !== undefined && message?.test(line.text) === true;
  const start = lines.findLastIndex((line, at) => isMessage(line) && !isMessage(lines[at - 1]) && line.text !== "Got:");
  return lines.slice(Math.max(0, start));
}
