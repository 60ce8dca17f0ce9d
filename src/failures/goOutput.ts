import { explained } from "./explained";
import { type FoundAttempt, MAX_REASONS } from "./facts";
import { indentOf, messageOf, type OutputLine, pushRecent, spotOf } from "./lines";
import { entitiesOf } from "./mentions";
import { tellingLines } from "./suspects";
import { soundsWrong, SPECIFIC, WAIT_ENDED } from "./words/weight";

const OWN_MESSAGE = /^\s+[\w./-]+\.go:\d+:(?: |$)/;
/** ktesting, zaptest and testr send a component's log through `t.Log`. */
const RELAYED_LOG = /^\s+\S+ (?:[IWEF]\d{4} \d\d:|\d{4}-\d\d-\d\dT|"level"=)/;
/** A test that has failed collects what it can and cleans up, and complains of all that is broken on the way. */
const AFTERMATH =
  /post-?mortem|FAILED at \d|: (?:dumping|collecting|gathering) (?:\S+ ){0,3}(?:logs|diagnostics|events|state|info)|: (?:tearing down|cleaning up)\b/i;
const MAX_MESSAGES = 20;
/** A message that quotes a command's output keeps its opening, and its end, where the command says why it failed. */
const MESSAGE_LINES = { head: 40, tail: 80 };

/** Ginkgo's marks of progress may stand before it. */
export const GO_CRASH = /^[•SP]*(?:panic: |fatal error: )/;
export const GO_RACE = "WARNING: DATA RACE";

/** What one go test printed. Its own messages are told apart from the logs of the code under test. */
export class GoOutput {
  readonly #messages: OutputLine[][] = [];
  readonly #other: OutputLine[] = [];
  #open: OutputLine[] | null = null;
  #aftermath: OutputLine | null = null;
  firstDated: OutputLine | null = null;
  /** A panic or a race report, which says more than any message. */
  crash: OutputLine | null = null;

  /** Says whether the line is part of one of the test's own messages. */
  push(line: OutputLine): boolean {
    const { text } = line;
    if (line.dated !== "earlier") this.firstDated ??= line;
    const first = this.#open?.[0];
    if (first && this.#open && (text === "" || indentOf(text) > indentOf(first.text))) {
      const { head, tail } = MESSAGE_LINES;
      if (this.#open.push(line) >= head + 2 * tail) this.#open.splice(head, tail);
      return text !== "";
    }
    this.#open = OWN_MESSAGE.test(text) && !RELAYED_LOG.test(text) ? [line] : null;
    if (this.#open && !this.#aftermath && AFTERMATH.test(text) && this.#messages.slice(-2).some(complains))
      this.#aftermath = line;
    if (GO_CRASH.test(text) || text === GO_RACE) this.crash ??= line;
    if (this.#aftermath) return this.#open !== null;
    if (this.#open) pushRecent(this.#messages, this.#open, MAX_MESSAGES);
    else if (text !== "") pushRecent(this.#other, line, MAX_MESSAGES);
    return this.#open !== null;
  }

  /**
   * `go test` prints failures and plain logs alike, so the last message that complains is taken, else the last. Where
   * that only says that a command failed or a wait ended, the complaint before it has the reason.
   */
  explain(
    result: OutputLine,
  ): Pick<FoundAttempt, "message" | "reason" | "named" | "mentioned" | "reasons" | "aftermathLine"> {
    const latestFirst = this.#messages.toReversed();
    const complaints = latestFirst.filter(complains);
    const assertions = complaints.filter((lines) => lines.some(({ text }) => text.includes("Error Trace:")));
    // After one failed assertion, the later ones tend to follow from it.
    const stated = [assertions.toReversed(), complaints, latestFirst].find((list) => list.length > 0) ?? [];
    const logged = tellingLines(this.#other).map((line) => [line]);
    const messages = [...(this.crash ? [[this.crash]] : []), ...(stated.length > 0 ? stated : logged)];
    const [message = [result]] = messages;
    const accounts = [...messages.slice(0, MAX_REASONS), ...complaints.slice(0, 2)].map((lines) => explained(lines));
    const isWait = message.some(({ text }) => WAIT_ENDED.test(text));
    const best =
      accounts.slice(0, isWait ? 2 : 0).find(({ reason }) => SPECIFIC.test(reason.text)) ??
      accounts.find(({ reason }) => !reason.isWrapper) ??
      accounts[0];
    const output = [...this.#other, ...this.#messages.flat()].sort((a, b) => a.number - b.number);
    return {
      message: messageOf(message),
      ...(best && { reason: best.reason }),
      ...entitiesOf(message, output),
      reasons: [...new Set([best, ...accounts.slice(0, messages.length)].flatMap((one) => one?.lines ?? []))]
        .slice(0, MAX_REASONS)
        .map((line) => spotOf(line)),
      ...(this.#aftermath &&
        this.#aftermath.number > (message.at(-1)?.number ?? 0) && { aftermathLine: this.#aftermath.number }),
    };
  }
}

function complains(message: readonly OutputLine[]): boolean {
  return message.some(({ text }) => soundsWrong(text) || /\b(?:want|got)\b/.test(text));
}
