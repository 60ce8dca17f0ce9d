import { pushRecent, type OutputLine } from "./lines";

interface Suspect {
  line: OutputLine;
  weight: number;
}

const ANY_TROUBLE =
  /err|fail|fatal|panic|not |n't|cannot|unable|denied|refused|timed? ?out|exceeded|killed|no (?:such|space|longer|rule)|conflict|expected|invalid|out of|pending|curl: |go: |too high|forbidden/i;

/** Lines that repeat a failure without adding to it, or that only look like one. */
const SAYS_NOTHING = [
  /^\s*\++ (?!\[)|^\s*(?:STEP:|=== |--- |go: (?:downloading|finding|extracting) )|^\s*(?:FAIL|Test Suite Failed)$/,
  /^g?make(?:\[\d+\])?: (?!\*\*\* No rule)|^!!! .*(?:Call tree|Error in )|^Call stack|^Exiting with status/,
  /^\s*(?:Error: )?exit status \d+$|"component":"(?:entrypoint|sidecar)"|failed to execute wrapped command/,
  /^Traceback |^\s+(?:File "|raise )|CalledProcessError|^Command failed$|^FAIL: [\w.-]+$/,
  /process\.go:\d+: (?:Running:|Step ')|^\s*(?:\[?WARN(?:ING)?\b|[Ww]arning\b|level=warning|npm (?:WARN|warn))|\b0 (?:errors|failed)\b/,
];

const WEIGHTS: [RegExp, number][] = [
  [
    /^(?:panic|fatal error|fatal): |^go: |^curl: \(\d+\)|: command not found|: unbound variable|\*\*\* No rule to make/,
    3,
  ],
  [
    /no space left on device|signal: killed|\bKilled\b|^CONFLICT |Quota '\w+' exceeded|is out of date|^\S+:\d+:\d+: /,
    3,
  ],
  [
    /(?:^|[\s\]])(?:ERROR|Error|error|FATAL|FAIL|FAILED)(?::|\]| from server)|^\s*F\d{4} |^!!! |level=(?:error|fatal)|^E: /,
    2,
  ],
  [
    /^\w+(?:Error|Exception): |npm (?:ERR!|error)|[Ff]ailed to |[Tt]imed out|deadline exceeded|connection (?:refused|reset)/,
    2,
  ],
  [
    /^\s*E\d{4} |\b(?:fail(?:ed|ure|s)?|errors?|cannot|can't|could(?: not|n't)|unable|denied|forbidden|invalid|timeout)\b/i,
    1,
  ],
  [/not found|no such file|no longer supported|not yet joined|is (?:not ready|pending)|too high|\bexpected\b/i, 1],
];

const CLEANUP_STARTS =
  /^(?:Dumping (?:logs|master|node)|Exporting logs for cluster|Deleting cluster|Cleaning up after docker|Bringing down cluster)|log-dump\.sh|toolbox dump|kops delete cluster|DumpClusterLogs|starting Down\(\)|^\++ cleanup$/;
const WORK_STARTS =
  /^(?:Creating cluster|Running Suite:|\.\.\. Starting cluster)|kops (?:create|update|validate) cluster|starting Up\(\)/;

/** Errors this many lines before the last one were survived. */
const REACH = 60;
const MAX_REASONS = 5;

/** Follows unstructured output, and remembers the lines that could say why it ended in failure. */
export class Suspects {
  readonly #duringWork: Suspect[] = [];
  readonly #duringCleanup: Suspect[] = [];
  /** Where the log dump or teardown began, if that is the last thing that the output shows. */
  cleanupStart: OutputLine | null = null;

  push(line: OutputLine): void {
    if (this.cleanupStart === null) {
      if (CLEANUP_STARTS.test(line.text)) this.cleanupStart = line;
    } else if (WORK_STARTS.test(line.text)) {
      this.cleanupStart = null;
    }
    const weight = weightOf(line.text);
    if (weight > 0) pushRecent(this.cleanupStart ? this.#duringCleanup : this.#duringWork, { line, weight }, REACH);
  }

  /** Best first. What goes wrong while cleaning up counts only if nothing did before. */
  best(): OutputLine[] {
    const suspects = this.#duringWork.length > 0 ? this.#duringWork : this.#duringCleanup;
    const last = suspects.at(-1)?.line.number ?? 0;
    return rank(suspects.filter(({ line }) => last - line.number <= REACH));
  }
}

/** The lines of a failure's message that say most about it, best first. */
export function tellingLines(lines: readonly OutputLine[]): OutputLine[] {
  const suspects = lines.map((line) => ({ line, weight: isScaffolding(line.text) ? 0 : weightOf(line.text) }));
  return rank(suspects.filter(({ weight }) => weight > 0));
}

/** Whether the line reads like a complaint. */
export function soundsWrong(text: string): boolean {
  return weightOf(text) > 0;
}

/** What Gomega and testify print around an error. */
function isScaffolding(text: string): boolean {
  return /(?:[Uu]nexpected error:|but got an error:|\bExpected|Status: "Failure",)$|^\s*(?:<\*?[\w.]+[ >].*[:{]$|Error Trace:)/.test(
    text,
  );
}

function weightOf(text: string): number {
  if (!ANY_TROUBLE.test(text) && !/^(?:\s*[EF]\d{4} |!!! |E: |\S+:\d+:\d+: )|: unbound variable/.test(text)) return 0;
  if (SAYS_NOTHING.some((pattern) => pattern.test(text))) return 0;
  return WEIGHTS.find(([pattern]) => pattern.test(text))?.[1] ?? 0;
}

/** The heaviest first, and of those the latest. A run of adjacent lines is one complaint, led by its first line. */
function rank(suspects: readonly Suspect[]): OutputLine[] {
  const scored = suspects.map(({ line, weight }, index) => {
    const previous = suspects[index - 1];
    const continues = previous?.weight === weight && previous.line.number === line.number - 1;
    return { line, score: continues ? weight - 0.5 : weight };
  });
  return scored
    .reverse()
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_REASONS)
    .map(({ line }) => line);
}
