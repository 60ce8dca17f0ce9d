import { anyOf } from "../anyOf";

/** Words that say what exactly is wrong, where "failed" only says that something is. */
export const SPECIFIC = anyOf(
  /no such \w+|not found|(?:does|do) not exist|doesn't exist|already (?:exists|in use)|is (?:in use|being used)|no space left|read-only file/i,
  /\bdenied|forbidden|unauthori[sz]ed|not (?:permitted|allowed|authori[sz]ed|supported|installed|defined|registered|configured|enabled)/,
  /connection (?:refused|reset|timed out|closed)|no route to|unreachable|broken pipe|i\/o timeout|unexpected EOF|: EOF\b/,
  /handshake|x509|certificate (?:has|signed|is|verify)|(?:could not|unable to|couldn't) (?:resolve|find|open|connect|retrieve)/,
  /\b(?:HTTP(?: error| status)?|status(?: ?code)?|code|error|returned|response)[:= ]{1,3}[45]\d\d\b/,
  /\b[45]\d\d \(?(?:Bad|Not|Internal|Service|Gateway|Too)|too (?:many|large|long|high|old)|rate limit(?!er Wait)|(?<!resource)quota(?!-\d)|exhausted/,
  /insufficient|out of (?:memory|range|date|sync)|OOMKilled|\binvalid \w|\bunknown (?!desc)[\w'"]|unrecogni[sz]ed|unsupported|is immutable/,
  /: (?:must|may) (?:be|not|have|match|only)\b|\bdisallowed/,
  /\bundefined[: ]|is undefined|mismatch|does not (?:match|contain|have(?! minimum availability)|satisfy)|conflict|has been modified|violates|\bmissing\b|\bunmet |expired/,
  /\bno (?:\S+ ){1,3}(?:is |are |was |were )?(?:found|registered|available|provided|specified|ran)\b|no match(?:es|ing)/,
  /\b(?:not |un)available\b|nil (?:pointer|map)|(?:Loop|Pull)BackOff|Back-off (?:pull|restart)|ErrImage|syntax error|cannot (?:find|use|allocate)|\brequires \w/,
);

export const WAIT_ENDED = /[Tt]imed out|deadline exceeded|never satisfied/;

/** What any harness says when something inside it failed. A line of these words alone gives no reason. */
const STOCK_WORDS = new Set(
  `a after all an and are assertion at attempt attempts be been blocking build but caused check checks ci code command
  commands complete completed condition container containers context deadline details did due during e2e elapsed encountered
  end ended err erro error errors exceeded exception execute executing execution exit exited exiting fail failed failing
  fails failure failures fatal finished flake flaky following for found from function ginkgo had has have in informing
  interrupted is it job last log logs main make message more msg multiple no node non nonzero not occurred of on
  one options or out output panicked pass passed phase process reason received result return returned run running
  script see skip skipped some something spec specs stack stage state status stderr stdout step steps stop success
  successfully suite summary target task tasks terminated test tests the there this time timed timedout timeout to told total
  trace trying unexpected wait waiting was went were while with wrapped wrong zero above below your client
  most recent call traceback retries retry giving up aborting aborted abort unsuccessful overall what cancelling`.split(
    /\s+/,
  ),
);
const PLACE_OR_AMOUNT = /\S+\.\w{1,4}:\d+\S*|(?<![\w./-])\d[\d.hmsµn]*(?![\w/-])/g;
/** The name of a task, script or target. */
const IDENTIFIER = /(?<!\S)[^\s=]{0,80}[a-z][-_/:.][a-z][^\s=]{0,80}(?!\S)/;

/** A harness names what failed inside it, and still says nothing of why. */
const NAMES_WHAT_FAILED = anyOf(
  /^g?make(?:\[\d+\])?: (?!\*\*\* No rule)|^(?:---|===) FAIL: |^FAIL(?:\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])|: [\w.-]+)$/,
  /^!!! .*(?:Call tree|Error in )|^!!! (?:\[[\d :]+\] )? *\d+: |^Reporting job state|^Step .* failed after \S+$/,
  /^The function passed to \w+ (?:failed|returned)|^At one point, however|^This is the Progress Report|^in \[[\w ()]+\] - /,
  /post-mortem|\bFAILED at \d|^Target \S+ failed to build|^Use --\w+ to see|^To see the stack trace|^Link to (?:step|job) /,
  /one or more containers exited|build strategy has failed|^Container \S+ exited with code|^Failure Finished Test Suite|^\[FAIL\] |^FAIL! -- /,
  /A complete log of this run|^Execution failed for task '[^']*'\.$|is exiting due to an error|^Ginkgo ran \d+ suite/,
  /^(?:Expected|Got instead:|Expected success, but got an error:|Expected an error, got nil)$|^(?:failed|flaked): \([\dhms.]+\) /,
  /^> Task \S+ FAILED$|^(?:ERROR: )?Analysis of target \S+ failed|^FAIL +\[ *[\d.]+s\]|^thread '.*panicked at \S+:$/,
  /^command ".*" failed with error:?$/,
  // A runner's count of its results.
  /^(?=.*(?:\b\d+ (?:failed|errors?)[,;| ]|\b(?:failed|[Ff]ailures)[=:] ?\d))(?=.*(?:\d (?:passed|total)|\b(?:run|ok|skipped)[=:] ?\d))/,
);
const ENDS_IN_EXIT = anyOf(
  /(?:exit(?:ed)?(?: with)?(?: non-zero| error| exit)?[ _-]?(?:status|code)?|non-zero(?: \w+){0,2}|\brc)[:= ]+\(?-?\d+\W{0,4}(?:\([\w.]+\))?$/i,
  /(?:see|check|refer to) (?:the )?(?:\w+ )?(?:logs?|output|above)\b.{0,40}$/,
);

/** Lines that only look like a complaint. */
const SAYS_NOTHING = [
  /^\s*\++ (?!\[)|^\s*(?:STEP:|=== |--- |go: (?:downloading|finding|extracting|added|upgraded) )/,
  /"component":"(?:entrypoint|sidecar)"(?!.*did not finish before)/,
  /^\s+(?:File "|raise |at [\w$.<>]+ ?\()|^(?:ok|PASS)\b|^\s*(?:✓|✔)|CalledProcessError/,
  anyOf(
    /(?:process|util)\.go:\d+: (?:Running:|Step ')/,
    /^\s*(?:\[?WARN(?:ING)?\b|[Ww]arning\b|level=warning|npm (?:WARN|warn)|##\[warning\])/,
    /\b0 (?:errors|failed)\b|^(?:\w+ Output: )?time="[^"]*" level=(?:warning|debug)/,
  ),
];

export const BAD_FLAG = /^\s*(?:[Ee]rror: )?(?:flag provided but not defined|unknown (?:shorthand )?flag): /;

const DECISIVE_LINE = anyOf(
  BAD_FLAG,
  /^[•SP]*(?:panic|fatal error|fatal): |^go: |^curl: \(\d+\)|: command not found|: unbound variable|\*\*\* No rule to make/,
  /no space left on device|signal: killed|\bKilled\b|^CONFLICT |^not ok \d|^\* What went wrong:/,
  /did not finish before \S+ timeout|Quota '\w+' exceeded|is out of date|^\S+:\d+:\d+: (?!warning|note)/,
);
const ERROR_LINE = anyOf(
  /(?:^|[\s\][])(?:ERROR|Error|error|FATAL|Fatal|FAIL|FAILED)(?::|\]| from server| response from| \w+\]:)/,
  /^\s*F\d{4} |^!!! |level=(?:error|fatal)|"level":"(?:error|fatal)"|^E(?::| {3})|^\s*(?:ERROR|FATAL|FAILED|error) |^fatal: \[/,
  /^[\w.]+(?:Error|Exception): |npm (?:ERR!|error)|[Ff]ailed to |[Tt]imed out/,
  /deadline exceeded|connection (?:refused|reset)|(?:not |n't )(?:properly |correctly )?(?:formatted|up.to.date|gofmt)/,
);
const COMPLAINT = anyOf(
  /^\s*E\d{4} /i,
  /(?<![\w/.-])(?:fail(?:ed|ure|s)?|errors?|cannot|can't|could(?: not|n't)|unable|timeout|(?:un)?expected)(?![\w/-])/,
  /no longer supported|not yet joined|(?:is|are) (?:not ready|pending)|did not|never/,
);
const RETRYING = /will retry|[Rr]etrying|^\s*W\d{4} |\b[Ii]gnor(?:ing|ed)\b/;
const INFORMS =
  /^\s*(?:I\d{4} \d\d:|\[?(?:INFO|DEBUG|info)\b|##\[(?:end)?group\])|\blevel=(?:info|debug)\b|"level":"(?:info|debug)"/;
const AS_EXPECTED = /\b(?:got|as|received|found|saw) (?:the )?expected\b/i;

export const WEIGHT = { wrapper: 0.2, complaint: 1, error: 2, decisive: 3, specific: 0.5 };
const RETRIED_SHARE = 0.25;

/** How surely a line of any program's output says why something failed. 0 for a line that reports no trouble. */
export function weightOf(text: string): number {
  const isSpecific = SPECIFIC.test(text);
  const marked = markedWeight(text) || (isSpecific ? WEIGHT.complaint - WEIGHT.specific : 0);
  if (marked === 0 || reportsNothing(text)) return 0;
  // A wrapper that names the command which failed is still better than nothing.
  if (marked < WEIGHT.decisive && isWrapper(text)) return isStock(text.trim()) ? 0 : WEIGHT.wrapper;
  const weight = Math.min(WEIGHT.decisive, marked + (isSpecific ? WEIGHT.specific : 0));
  return RETRYING.test(text) ? weight * RETRIED_SHARE : weight;
}

/** Whether the line reads like a complaint. */
export function soundsWrong(text: string): boolean {
  return (markedWeight(text) > 0 || SPECIFIC.test(text)) && !reportsNothing(text) && !AS_EXPECTED.test(text);
}

/** Whether the line is a shell's trace, a frame of a stack, a warning or a sign of progress. */
export function reportsNothing(text: string): boolean {
  return SAYS_NOTHING.some((pattern) => pattern.test(text));
}

/** The same, or a line that its writer marked as mere information. */
export function isRoutine(text: string): boolean {
  return INFORMS.test(text) || reportsNothing(text);
}

/** Whether the words only say that something failed, and not why. */
export function isWrapper(line: string): boolean {
  const text = line.trim();
  if (isStock(text)) return true;
  const namesOne = /fail|error/i.test(text) && !WAIT_ENDED.test(text) && isStock(text.replace(IDENTIFIER, " "));
  return (namesOne || ENDS_IN_EXIT.test(text.slice(-120))) && !SPECIFIC.test(text);
}

function isStock(text: string): boolean {
  if (NAMES_WHAT_FAILED.test(text)) return true;
  const words =
    text
      .replace(PLACE_OR_AMOUNT, " ")
      .toLowerCase()
      .match(/[\p{L}\d]{2,}/gu) ?? [];
  return words.every((word) => STOCK_WORDS.has(word)) && !SPECIFIC.test(text);
}

function markedWeight(text: string): number {
  if (DECISIVE_LINE.test(text)) return WEIGHT.decisive;
  if (ERROR_LINE.test(text)) return WEIGHT.error;
  return COMPLAINT.test(text) ? WEIGHT.complaint : 0;
}
