import { type FoundAttempt, MAX_REASONS } from "./facts";
import { indentOf, messageOf, type OutputLine, pushRecent, spotOf } from "./lines";
import { entitiesOf } from "./mentions";
import { soundsWrong, tellingLines } from "./suspects";

const OWN_MESSAGE = /^\s+[\w./-]+\.go:\d+:(?: |$)/;
/** ktesting, zaptest and testr send a component's log through `t.Log`. */
const RELAYED_LOG = /^\s+\S+ (?:[IWEF]\d{4} \d\d:|\d{4}-\d\d-\d\dT|"level"=)/;
const MAX_MESSAGES = 20;
const MAX_MESSAGE_LINES = 100;

/** Ginkgo's marks of progress may stand before it. */
export const GO_CRASH = /^[•SP]*(?:panic: |fatal error: )/;
export const GO_RACE = "WARNING: DATA RACE";

/** What one go test printed. Its own messages are told apart from the logs of the code under test. */
export class GoOutput {
  readonly #messages: OutputLine[][] = [];
  readonly #other: OutputLine[] = [];
  #open: OutputLine[] | null = null;
  firstDated: OutputLine | null = null;
  /** A panic or a race report, which says more than any message. */
  crash: OutputLine | null = null;

  /** Says whether the line is part of one of the test's own messages. */
  push(line: OutputLine): boolean {
    const { text } = line;
    if (line.dated !== "earlier") this.firstDated ??= line;
    const first = this.#open?.[0];
    if (first && (text === "" || indentOf(text) > indentOf(first.text))) {
      if (this.#open && this.#open.length < MAX_MESSAGE_LINES) this.#open.push(line);
      return text !== "";
    }
    this.#open = OWN_MESSAGE.test(text) && !RELAYED_LOG.test(text) ? [line] : null;
    if (this.#open) pushRecent(this.#messages, this.#open, MAX_MESSAGES);
    else if (text !== "") pushRecent(this.#other, line, MAX_MESSAGES);
    if (GO_CRASH.test(text) || text === GO_RACE) this.crash ??= line;
    return this.#open !== null;
  }

  /** `go test` prints failures and plain logs alike, so the last message that complains is taken, else the last. */
  explain(result: OutputLine): Pick<FoundAttempt, "message" | "named" | "mentioned" | "reasons"> {
    const latestFirst = this.#messages.toReversed();
    const complaints = latestFirst.filter((lines) =>
      lines.some(({ text }) => soundsWrong(text) || /\b(?:want|got)\b/.test(text)),
    );
    const assertions = complaints.filter((lines) => lines.some(({ text }) => text.includes("Error Trace:")));
    // After one failed assertion, the later ones tend to follow from it.
    const messages = [assertions.toReversed(), complaints, latestFirst].find((list) => list.length > 0) ?? [];
    const own = messages.slice(0, MAX_REASONS).flatMap(gist);
    const reasons = [...(this.crash ? [this.crash] : []), ...(own.length > 0 ? own : tellingLines(this.#other))];
    const message = this.crash ? [this.crash] : (messages[0] ?? [reasons[0] ?? result]);
    const output = [...this.#other, ...this.#messages.flat()].sort((a, b) => a.number - b.number);
    return {
      message: messageOf(message),
      ...entitiesOf(message, output),
      reasons: reasons.map((line) => spotOf(line)),
    };
  }
}

/** The line of a message to show. testify puts the error under a heading. */
function gist(message: readonly OutputLine[]): OutputLine[] {
  const heading = message.findIndex(({ text }) => /^\s+Error: /.test(text));
  const error = message[heading]?.text.endsWith("unexpected error:") ? heading + 1 : heading;
  const index = error >= 0 ? error : message.findIndex(({ text }) => !/\.go:\d+:$/.test(text));
  return message.slice(Math.max(0, index)).slice(0, 1);
}
