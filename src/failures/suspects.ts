import { anyOf } from "./anyOf";
import { MAX_REASONS } from "./facts";
import { type OutputLine, pushRecent } from "./lines";
import { BAD_FLAG, isRoutine, isWrapper, WEIGHT, weightOf } from "./words/weight";

interface Suspect {
  line: OutputLine;
  weight: number;
  /** The line at which the shell last traced a command. */
  command: number;
}

/** Weighing is slow, so it waits until something fails. */
type Candidate = Omit<Suspect, "weight"> & { weight: number | null };

const PHASES = {
  work: anyOf(
    /^(?:Creating cluster|Running Suite:|\.\.\. Starting cluster|Running multi-stage phase (?:pre|test))/,
    /kops (?:create|update|validate) cluster|starting Up\(\)/,
  ),
  dump: anyOf(
    /^\W{0,5}(?:Dumping|Collecting|Gathering) (?:\S+ ){0,2}(?:logs|master|node|artifacts|diagnostics|info)/,
    /log-dump\.sh|toolbox dump|DumpClusterLogs|^Cleaning up after docker|^Running multi-stage phase post/,
    /^\++ (?:\S*\/)?(?:dump|collect|gather|export)[\w-]*(?:logs|artifacts|cluster|info)/,
  ),
  teardown: anyOf(
    /^(?:Exporting logs for cluster|Deleting cluster|Bringing down cluster|Tearing down |Post job cleanup\.)/,
    /kops delete cluster|starting Down\(\)|^\++ (?:clean_?up\w*|tear_?down\w*|make \S*-down)(?: |$)/,
  ),
};
/** GitHub Actions goes on to a step only when the earlier ones are settled. */
const NEXT_STEP = "##[group]Run ";
/** A program answers a bad flag by describing all its flags, in indented lines under headings. */
const OF_USAGE = /^\s|:$/;
const MAY_CHANGE_PHASE = /luster|ump|Suite:|starting |lean|ollect|ather|phase |down|export/;

/** It is under half a step of weight, so that it only orders the lines of one weight. */
const CONTINUATION_PENALTY = 0.1;
/** Each line of output that follows an error makes it likelier that the script went on. */
const PENALTY_PER_LINE = 0.02;
/** Errors this many lines before the last one were survived. */
const REACH = 60;
/** So was any but a decisive error that this many lines of work follow. */
const STALE = 300;
/** Even a decisive error is forgotten after this many lines, which leaves room for a panic's stacks. */
const MEMORY = 3000;
const MAX_ANNOUNCED_LINES = 12;
const SENTENCE = /\p{L}\S* \S+ \S*\p{L}/u;
const LAST_WORDS_REACH = 12;

/** Follows unstructured output, and remembers the lines that could say why it ended in failure. */
export class Suspects {
  readonly #duringWork: Candidate[] = [];
  readonly #duringTeardown: Candidate[] = [];
  #phase: keyof typeof PHASES = "work";
  #command = 0;
  #isInUsage = false;
  #lastWorkLine = 0;
  /** Where the log dump or teardown began, if that is the last thing that the output shows. */
  cleanupStart: OutputLine | null = null;

  push(line: OutputLine): void {
    const { text } = line;
    if (MAY_CHANGE_PHASE.test(text)) {
      const phase = (["work", "dump", "teardown"] as const).find((name) => PHASES[name].test(text));
      if (phase) this.enter(phase, line);
    }
    if (text.startsWith(NEXT_STEP) && this.#phase === "work") this.#duringWork.length = 0;
    if (text.startsWith("+ ")) this.#command = line.number;
    if (this.#phase === "work") this.#lastWorkLine = line.number;
    // A log dump complains of every file and machine that is not there, in passing runs too.
    if (this.#phase === "dump") return;
    this.#isInUsage &&= OF_USAGE.test(text);
    if (this.#isInUsage) return;
    this.#isInUsage = text.includes("flag") && BAD_FLAG.test(text);
    const candidates = this.#phase === "work" ? this.#duringWork : this.#duringTeardown;
    pushRecent(candidates, { line, weight: null, command: this.#command }, MEMORY);
  }

  enter(phase: keyof typeof PHASES, line: OutputLine): void {
    this.#phase = phase;
    this.cleanupStart = phase === "work" ? null : (this.cleanupStart ?? line);
  }

  /** Best first, and all from one command. What goes wrong in the teardown counts only if nothing did before. */
  best(): OutputLine[] {
    const fresh = suspectsAmong(this.#duringWork).filter(
      ({ line, weight }) => weight === WEIGHT.decisive || this.#lastWorkLine - line.number <= STALE,
    );
    const suspects = fresh.length > 0 ? fresh : suspectsAmong(this.#duringTeardown);
    const last = suspects.at(-1)?.line.number ?? 0;
    const near = suspects.filter(({ line }) => last - line.number <= REACH);
    const ranked = rank(
      near.map((one) => ({ ...one, score: one.weight - (last - one.line.number) * PENALTY_PER_LINE })),
    );
    return linesOf(ranked.filter(({ command }) => command === ranked[0]?.command));
  }

  /** The line, and the lines that it announces if it ends in a colon. */
  messageAt(line: OutputLine): OutputLine[] {
    const start = line.text.endsWith(":") ? this.#duringWork.findLastIndex((other) => other.line === line) : -1;
    if (start < 0) return [line];
    const following = this.#duringWork.slice(start, start + MAX_ANNOUNCED_LINES).map((other) => other.line);
    // The announced lines may open with one more wrapper.
    const end = following.findIndex(
      ({ text }, position) => position > 0 && (isRoutine(text) || (position > 1 && isWrapper(text))),
    );
    return end < 0 ? following : following.slice(0, end);
  }

  /** What the failed command printed last. A script may give its reason in words that no list of errors has. */
  lastWords(): OutputLine | undefined {
    if (this.cleanupStart) return undefined;
    const said = this.#duringWork
      .slice(-LAST_WORDS_REACH)
      .map(({ line }) => line)
      .filter(({ text }) => !isRoutine(text) && !isWrapper(text));
    // A list of names or files follows the sentence that says what is wrong with them.
    return said.findLast(({ text }) => SENTENCE.test(text)) ?? said.at(-1);
  }
}

/** The lines of a failure's message that say most about it, best first. */
export function tellingLines(lines: readonly OutputLine[]): OutputLine[] {
  const suspects = lines.map((line) => ({ line, weight: weightOf(line.text), command: 0 }));
  return linesOf(rank(suspects.filter(({ weight }) => weight > 0).map((one) => ({ ...one, score: one.weight }))));
}

/** The last `REACH` of the lines that weigh anything, in order. */
function suspectsAmong(candidates: readonly Candidate[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const candidate of candidates.slice(-MEMORY).reverse()) {
    const weight = (candidate.weight ??= weightOf(candidate.line.text));
    if (weight > 0 && suspects.push({ ...candidate, weight }) > REACH) break;
  }
  return suspects.reverse();
}

/** The best first, and of equals the latest. A run of adjacent lines is one complaint, led by its first line. */
function rank(suspects: readonly (Suspect & { score: number })[]): Suspect[] {
  const scored = suspects.map((suspect) => ({ ...suspect }));
  scored.forEach((suspect, index) => {
    const previous = scored[index - 1];
    const continues = previous?.weight === suspect.weight && previous.line.number === suspect.line.number - 1;
    if (continues) suspect.score = Math.min(suspect.score, previous.score) - CONTINUATION_PENALTY / index;
  });
  return scored.reverse().sort((a, b) => b.score - a.score);
}

function linesOf(ranked: readonly Suspect[]): OutputLine[] {
  return ranked.slice(0, MAX_REASONS).map(({ line }) => line);
}
