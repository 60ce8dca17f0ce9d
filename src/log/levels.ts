import type { Level } from "../model/entry";

const SPELLINGS: Record<Level, string[]> = {
  debug: ["d", "t", "debug", "debu", "dbg", "trace", "trac"],
  info: ["i", "n", "info", "inf", "notice", "information"],
  warning: ["w", "warning", "warn", "wrn"],
  error: ["e", "error", "erro", "err", "fail", "dpanic"],
  fatal: ["f", "c", "fatal", "fata", "panic", "pani", "critical", "crit", "alert", "emerg"],
};
const LEVELS = new Map(
  Object.entries(SPELLINGS).flatMap(([level, words]) => words.map((word) => [word, level as Level] as const)),
);

/** How a line with no header opens when it reports trouble. The words stay in the message. */
const MARKS: [Level, RegExp][] = [
  ["fatal", /^[\s•]*(?:panic: |fatal error: |Kernel panic\b|\[?FATAL[\]: ]|SIG(?:SEGV|ABRT|QUIT|BUS): )/],
  [
    "error",
    new RegExp(
      String.raw`^\s*(?:` +
        [
          String.raw`\[?ERROR\b|[Ee]rror(?::| from server| response from daemon)|[Ff]atal: |E: |Err:\d|!!! `,
          String.raw`(?:• ?)?\[(?:FAILED|FAIL|Fail|PANICKED!?|TIMEDOUT|INTERRUPTED)\]`,
          String.raw`•(?: Failure|! Panic|\.\.\. Timeout)`,
          String.raw`--- FAIL: |FAIL(?:[\t:!]|$)|WARNING: DATA RACE|g?make(?:\[\d+\])?: \*\*\* `,
          String.raw`Traceback \(most recent call last\):|Exception in thread `,
          String.raw`(?<!\s)(?:\w{1,40}\.){0,8}[A-Z]\w{1,80}(?:Error|Exception): `,
          String.raw`(?:Memory cgroup out|Out) of memory\b|Killed process \d|oom-kill:`,
        ].join("|") +
        ")",
    ),
  ],
  ["warning", /^\s*(?:\[?WARN(?:ING)?\b|[Ww]arning: |W: )/],
  ["info", /^\s*(?:\[INFO\]|INFO(?!: (?:task|rcu))[: ])/],
  ["debug", /^\s*(?:\[DEBUG\]|DEBUG[: ])/],
];

/** The level that a header's word or letter stands for. */
export function levelNamed(word: string): Level | null {
  return LEVELS.get(word.toLowerCase()) ?? null;
}

/** The level that plain text claims by its first words, such as `panic:` or `[ERROR]`. */
export function levelMarked(text: string): Level | null {
  return MARKS.find(([, mark]) => mark.test(text))?.[0] ?? null;
}
