import { cutAround } from "./cut";
import { type Statement, statementsIn } from "./statements";
import { isWrapper, SPECIFIC, WEIGHT, weightOf } from "./weight";

/** The words of a failure's message that a person would quote. */
export interface Reason {
  /** One line. */
  text: string;
  /** The line of the message that holds them, from 0. */
  line: number;
  /** The message only says that something failed, as `exit status 1` and `Timed out after 60s.` do. */
  isWrapper: boolean;
}

const MAX_REASON_LENGTH = 500;
const GO_PLACE = /(?:[\w-]{1,80}\/)?[\w-]{1,80}\.go:\d+/;
const MAX_LINES = 600;
const MAX_LINE_LENGTH = 4000;
/** A longer opening would crowd out the reason that it leads to. */
const MAX_LEAD_LENGTH = 80;
/** A message tends to open with its point, so a later line must say clearly more. */
const BONUS = { first: 1.2, specific: 1.3, stderr: 1, lastOfStderr: 0.8 };
const LOGGED_SHARE = 0.25;

/**
 * Peels a message to its reason: through log headers, "Timed out after", "Unexpected error:", `make`, a failed command
 * and the dump of a Go value.
 */
export function reasonOf(message: string): Reason {
  const lines = message.split("\n", MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH));
  const all = statementsIn(lines);
  const said = all.filter((statement) => statement.kind === "compared" || !isWrapper(statement.text));
  const best = mostTelling(said);
  // The item of a list says nothing without the sentence above it.
  const announcer = best && !best.text.includes(" ") && weightOf(best.text) === 0 && said[said.indexOf(best) - 1];
  if (announcer && announcer.text.endsWith(":"))
    return {
      text: cutAround(joined(announcer.text, best.text), MAX_REASON_LENGTH),
      line: announcer.line,
      isWrapper: false,
    };
  if (best)
    return { text: cutAround(inContext(best, said, all), MAX_REASON_LENGTH), line: best.line, isWrapper: false };
  const place = /Test Panicked/.test(all[0]?.text ?? "")
    ? lines.findIndex((line) => GO_PLACE.test(line) && !/runtime\/|onsi\//.test(line))
    : -1;
  if (place >= 0)
    return { text: `The test panicked at ${GO_PLACE.exec(lines[place] ?? "")?.[0]}`, line: place, isWrapper: false };
  const least = all.find(({ text }) => !text.endsWith(":")) ?? all[0];
  const text = least?.text ?? lines.find((line) => line.trim() !== "") ?? "";
  return { text: cutAround(text, MAX_REASON_LENGTH), line: least?.line ?? 0, isWrapper: true };
}

function mostTelling(said: readonly Statement[]): Statement | undefined {
  // A line that ends in a colon only announces the next.
  const whole = said.filter(({ text }, position) => !text.endsWith(":") || position === said.length - 1);
  let best: { statement: Statement; score: number } | undefined;
  for (const [position, statement] of whole.entries()) {
    const { text, kind } = statement;
    const weight = kind === "compared" ? WEIGHT.complaint : weightOf(text);
    const bonus =
      (position === 0 ? BONUS.first : 0) +
      (weight > WEIGHT.wrapper && SPECIFIC.test(text) ? BONUS.specific : 0) +
      (kind === "stderr" ? BONUS.stderr + (BONUS.lastOfStderr * position) / whole.length : 0);
    const score = (weight + bonus) * (kind === "logged" ? LOGGED_SHARE : 1);
    if (!best || score > best.score) best = { statement, score };
  }
  return best?.statement;
}

/** An error reads best after the words that introduce it, and those words best with what came of them. */
function inContext(best: Statement, said: readonly Statement[], all: readonly Statement[]): string {
  const [first, second] = said;
  // A command that says nothing leaves only the shell's trace of it.
  const exit = best.text.startsWith("+ ") ? all.findIndex(({ text }) => text.startsWith("command terminated ")) : -1;
  const trace = all[exit - 1]?.text;
  if (trace?.startsWith("+ ")) return joined(trace.slice("+ ".length), all[exit]?.text ?? "");
  if (first && best === second && first.text.length <= MAX_LEAD_LENGTH) return joined(first.text, best.text);
  if (best !== first || best.kind === "compared") return best.text;
  const outcome = all.find(
    ({ line, kind, text }) =>
      line > best.line && (kind === "compared" || /^(?:timed out waiting for|context deadline)/.test(text)),
  );
  const saysNothing = outcome === undefined || /^Expected (?:true|false) to /.test(outcome.text);
  return saysNothing ? best.text : joined(best.text, outcome.text);
}

function joined(lead: string, rest: string): string {
  const opening = lead.replace(/[:.]$/, "");
  if (opening.includes(rest)) return opening;
  return rest.includes(opening) ? rest : `${opening}: ${rest}`;
}
