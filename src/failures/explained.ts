import { MAX_REASONS } from "./facts";
import type { OutputLine } from "./lines";
import { unescaped } from "./words/plain";
import { type Reason, reasonOf } from "./words/reason";
import { soundsWrong } from "./words/weight";

const EXITED = /exit(?:ed with)? (?:code|status) [1-9]/;
const NEXT_COMMAND = /\] (?:Running '|ExecWithOptions)/;
const LOGGED_STDERR = /\bstderr: +"(.*)"$/;

/** A message's reason, and the lines to show for it: the reason's own first, then `others`. */
export function explained(
  message: readonly OutputLine[],
  others: readonly OutputLine[] = [],
): { reason: Omit<Reason, "line">; lines: OutputLine[] } {
  const { line, ...reason } = reasonOf(message.map(({ text }) => text).join("\n"));
  const own = message.slice(line, line + 1);
  return { reason, lines: [...own, ...others.filter((other) => other !== own[0])].slice(0, MAX_REASONS) };
}

/** Where a message only gives an exit code: the reason in what the framework last logged of a command's stderr. */
export function explainedByStderr(
  message: string,
  before: readonly OutputLine[],
): ReturnType<typeof explained> | undefined {
  const logged = EXITED.test(message)
    ? before.findLast(({ text }) => LOGGED_STDERR.test(text) || NEXT_COMMAND.test(text))
    : undefined;
  const output = LOGGED_STDERR.exec(logged?.text ?? "")?.[1];
  if (!logged || !output) return undefined;
  const { text, isWrapper } = reasonOf(`stderr:\n${output.split("\\n").map(unescaped).join("\n")}`);
  return isWrapper || !soundsWrong(text) ? undefined : { reason: { text, isWrapper }, lines: [logged] };
}

/** The reason of a test that a list only names. */
export const ONLY_NAMED = { text: "The log only names the test.", isWrapper: true };
