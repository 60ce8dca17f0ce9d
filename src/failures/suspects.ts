import { anyOf } from "./anyOf";
import { MAX_REASONS } from "./facts";
import { type OutputLine, pushRecent } from "./lines";

interface Suspect {
  line: OutputLine;
  weight: number;
  /** The line at which the shell last traced a command. */
  command: number;
}

/** Weighing is slow, so it waits until something fails. */
type Candidate = Omit<Suspect, "weight"> & { weight: number | null };

const ANY_TROUBLE = anyOf(
  /err|fail|fatal|panic|not |n't|cannot|unable|denied|refused|timed? ?out|exceeded/i,
  /killed|no (?:such|space|longer|rule)|conflict|expected|invalid|out of|pending/i,
  /curl: |go: |too high|forbidden/i,
);

/** Lines that repeat a failure without adding to it, or that only look like one. */
const SAYS_NOTHING = [
  /^\s*\++ (?!\[)|^\s*(?:STEP:|=== |--- |go: (?:downloading|finding|extracting) )|^\s*(?:FAIL|Test Suite Failed)$/,
  /^g?make(?:\[\d+\])?: (?!\*\*\* No rule)|^!!! .*(?:Call tree|Error in )|^Call stack|^Exiting with status/,
  /^\s*(?:Error: )?exit status \d+$|failed to execute wrapped command|^Some steps failed|^Reporting job state/,
  /"component":"(?:entrypoint|sidecar)"(?!.*did not finish before)/,
  /^Traceback |^\s+(?:File "|raise )|CalledProcessError|^Command failed$|^FAIL: [\w.-]+$/,
  anyOf(
    /(?:process|util)\.go:\d+: (?:Running:|Step ')/,
    /^\s*(?:\[?WARN(?:ING)?\b|[Ww]arning\b|level=warning|npm (?:WARN|warn))/,
    /\b0 (?:errors|failed)\b/,
  ),
];

const WEIGHTS: [RegExp, number][] = [
  [
    /^[•SP]*(?:panic|fatal error|fatal): |^go: |^curl: \(\d+\)|: command not found|: unbound variable|\*\*\* No rule to make/,
    3,
  ],
  [
    anyOf(
      /no space left on device|signal: killed|\bKilled\b|^CONFLICT |^not ok \d/,
      /did not finish before \S+ timeout|Quota '\w+' exceeded|is out of date|^\S+:\d+:\d+: /,
    ),
    3,
  ],
  [
    anyOf(
      /(?:^|[\s\]])(?:ERROR|Error|error|FATAL|FAIL|FAILED)(?::|\]| from server)/,
      /^\s*F\d{4} |^!!! |level=(?:error|fatal)|^E: /,
    ),
    2,
  ],
  [
    anyOf(
      /^\w+(?:Error|Exception): |npm (?:ERR!|error)|[Ff]ailed to |[Tt]imed out/,
      /deadline exceeded|connection (?:refused|reset)/,
    ),
    2,
  ],
  [
    anyOf(
      /^\s*E\d{4} /i,
      /\b(?:fail(?:ed|ure|s)?|errors?|cannot|can't|could(?: not|n't)|unable|denied|forbidden|invalid|timeout)\b/i,
    ),
    1,
  ],
  [/not found|no such file|no longer supported|not yet joined|is (?:not ready|pending)|too high|\bexpected\b/i, 1],
];

/** What Gomega and testify print around an error. */
const SCAFFOLDING = anyOf(
  /(?:[Uu]nexpected error:|but got an error:|\bExpected|Status: "Failure",)$/,
  /^\s*(?:<\*?[\w.]+[ >].*[:{]$|Error Trace:)/,
);
const AS_EXPECTED = /\b(?:got|as|received|found|saw) (?:the )?expected\b/i;
const RETRYING = /will retry|[Rr]etrying|^\s*W\d{4} /;
/** The opening of a message that goes on to say why, and a struct's copy of an error that is also printed plainly. */
const SECOND_BEST = /(?:Timed out|stop trying) after [\d.]+s\.$|^\s*(?:Message|s|msg): "/;

const PHASES = {
  work: anyOf(
    /^(?:Creating cluster|Running Suite:|\.\.\. Starting cluster)/,
    /kops (?:create|update|validate) cluster|starting Up\(\)/,
  ),
  dump: /^Dumping (?:logs|master|node)|log-dump\.sh|toolbox dump|DumpClusterLogs|^Cleaning up after docker/,
  teardown: anyOf(
    /^(?:Exporting logs for cluster|Deleting cluster|Bringing down cluster)/,
    /kops delete cluster|starting Down\(\)|^\++ cleanup$/,
  ),
};
const PHASE_WORDS = ["luster", "ump", "Suite:", "starting ", "lean"];

const DECISIVE = 3;
/** Each is under 1, so that it only orders the lines of one weight. */
const PENALTY = { secondBest: 0.75, continuation: 0.1 };
const RETRIED_SHARE = 0.25;
/** Errors this many lines before the last one were survived. */
const REACH = 60;
/** So was any but a decisive error that this many lines of work follow. */
const STALE = 300;
/** Even a decisive error is forgotten after this many lines, which leaves room for a panic's stacks. */
const MEMORY = 3000;

/** Follows unstructured output, and remembers the lines that could say why it ended in failure. */
export class Suspects {
  readonly #duringWork: Candidate[] = [];
  readonly #duringTeardown: Candidate[] = [];
  #phase: keyof typeof PHASES = "work";
  #command = 0;
  #lastWorkLine = 0;
  /** Where the log dump or teardown began, if that is the last thing that the output shows. */
  cleanupStart: OutputLine | null = null;

  push(line: OutputLine): void {
    const { text } = line;
    if (PHASE_WORDS.some((word) => text.includes(word))) this.#followPhase(line);
    if (text.startsWith("+ ")) this.#command = line.number;
    if (this.#phase === "work") this.#lastWorkLine = line.number;
    // A log dump complains of every file and machine that is not there, in passing runs too.
    if (this.#phase === "dump") return;
    const candidates = this.#phase === "work" ? this.#duringWork : this.#duringTeardown;
    pushRecent(candidates, { line, weight: null, command: this.#command }, MEMORY);
  }

  /** Best first, and all from one command. What goes wrong in the teardown counts only if nothing did before. */
  best(): OutputLine[] {
    const fresh = suspectsAmong(this.#duringWork).filter(
      ({ line, weight }) => weight === DECISIVE || this.#lastWorkLine - line.number <= STALE,
    );
    const suspects = fresh.length > 0 ? fresh : suspectsAmong(this.#duringTeardown);
    const last = suspects.at(-1)?.line.number ?? 0;
    const ranked = rank(suspects.filter(({ line }) => last - line.number <= REACH));
    return linesOf(ranked.filter(({ command }) => command === ranked[0]?.command));
  }

  #followPhase(line: OutputLine): void {
    const phase = (["work", "dump", "teardown"] as const).find((name) => PHASES[name].test(line.text));
    if (phase === undefined) return;
    this.#phase = phase;
    this.cleanupStart = phase === "work" ? null : (this.cleanupStart ?? line);
  }
}

/** The lines of a failure's message that say most about it, best first. */
export function tellingLines(lines: readonly OutputLine[]): OutputLine[] {
  const suspects = lines.map((line) => {
    const weight = SCAFFOLDING.test(line.text) ? 0 : weightOf(line.text);
    return { line, weight: SECOND_BEST.test(line.text) ? weight - PENALTY.secondBest : weight, command: 0 };
  });
  return linesOf(rank(suspects.filter(({ weight }) => weight > 0)));
}

/** Whether the line reads like a complaint. */
export function soundsWrong(text: string): boolean {
  return weightOf(text) > 0 && !AS_EXPECTED.test(text);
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

function weightOf(text: string): number {
  if (!ANY_TROUBLE.test(text) && !/^(?:\s*[EF]\d{4} |!!! |E: |\S+:\d+:\d+: )|: unbound variable/.test(text)) return 0;
  if (SAYS_NOTHING.some((pattern) => pattern.test(text))) return 0;
  const weight = WEIGHTS.find(([pattern]) => pattern.test(text))?.[1] ?? 0;
  return RETRYING.test(text) ? weight * RETRIED_SHARE : weight;
}

/** The heaviest first, and of those the latest. A run of adjacent lines is one complaint, led by its first line. */
function rank(suspects: readonly Suspect[]): Suspect[] {
  const scored = suspects.map((suspect, index) => {
    const previous = suspects[index - 1];
    const continues = previous?.weight === suspect.weight && previous.line.number === suspect.line.number - 1;
    return continues ? { ...suspect, weight: suspect.weight - PENALTY.continuation } : suspect;
  });
  return scored.reverse().sort((a, b) => b.weight - a.weight);
}

function linesOf(ranked: readonly Suspect[]): OutputLine[] {
  return ranked.slice(0, MAX_REASONS).map(({ line }) => line);
}
