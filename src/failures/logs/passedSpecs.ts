import { stripAnsi } from "../../log/ansi";
import { type Found, hasRoomForSteps } from "../facts";

const RULE = /^-{30}$/;
const PASSED = /^• \[[\d.]+ seconds\]$/;
/** What the e2e framework logs inside a spec, in the forms of klog and of its own. */
const CHATTER = /^ {2}(?:I\d{4} \d\d:|[A-Z][a-z]{2} [ \d]\d [\d:.]+: INFO: )/;
const CHATTER_OR_STEP = new RegExp(`${CHATTER.source}|^ {2}STEP: `);
/** Rules and headers are short, also in colour. */
const MAX_HEADER_LENGTH = 80;
const MAX_HELD_LINES = 20_000;

/**
 * Most of a large build log is the chatter of specs that passed, which explains no failure. Their number stands in for
 * such lines, but for the first and the last of a stretch, which date the spec and its steps. Once the outline has no
 * room for steps, they are chatter too.
 */
export function* withoutChatterOfPassed(lines: Iterable<string>, found: Found): Iterable<string | number> {
  let block: string[] = [];
  let hasPassed = false;
  for (const line of lines) {
    const text = line.length < MAX_HEADER_LENGTH ? stripAnsi(line) : "";
    hasPassed ||= PASSED.test(text);
    if (block.push(line) < MAX_HELD_LINES && !RULE.test(text)) continue;
    yield* hasPassed ? thinned(block, hasRoomForSteps(found) ? CHATTER : CHATTER_OR_STEP) : block;
    [block, hasPassed] = [[], false];
  }
  yield* block;
}

function thinned(block: readonly string[], chatter: RegExp): (string | number)[] {
  const kept: (string | number)[] = [];
  for (let first = 0, last = 0; first < block.length; first = ++last) {
    const line = block[first] ?? "";
    if (chatter.test(line)) while (chatter.test(block[last + 1] ?? "")) last++;
    kept.push(line);
    if (last > first) kept.push(last - first - 1, block[last] ?? "");
  }
  return kept;
}
