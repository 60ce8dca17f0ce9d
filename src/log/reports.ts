/** A kind of record that its writer prints as many lines, none of which has a header. */
export interface Report {
  start: RegExp;
  /** Whether a line is a part of it. */
  holds(text: string): boolean;
  /** Its last line, which says what happened. */
  verdict?: RegExp;
}

const MAX_STACK_LINE = 1000;
const STACK_LINE = anyOf(
  String.raw`goroutine \d+ .*\]:|runtime stack:|created by \S.*|\[signal .*|\.\.\..* frames elided\.\.\.`,
  String.raw`\S+\.(?:go|s):\d+(?: \+0x.*| fp=.*)?`,
  // The runtime prints a function with its arguments, and zap without them.
  String.raw`(?:panic|[\w-]+[./][\w./%*()[\]{}·-]+)\((?:[{0.][^()]*)?\)`,
  String.raw`[\w-]+\.[\w.-]+/[\w./%-]+\.[\w.*()[\]-]+|(?:main|runtime|testing)\.(?!go$)[\w.*()]+`,
  String.raw`at [\w$./<>]+\(.*\)|\.\.\. \d+ more`,
);
const CRASH_DETAIL = anyOf(
  String.raw`|running tests:|PC=0x.*|r\w{1,5} +0x\w+`,
  String.raw`(?:Previous )?(?:[Rr]ead|[Ww]rite) at 0x.*|Goroutine \d+ .*`,
);
const KERNEL_DETAIL = new RegExp(
  String.raw`^(?:\s|Call [Tt]race:|</?(?:TASK|IRQ|NMI)>|"echo 0 > |task:|\S+ +[DR] +\w+ +\d|CPU: \d|Hardware name:|` +
    String.raw`Modules linked in:|Workqueue:|Code: |(?:R\w\w|[CD]R\d|[CFG]S): |---\[ end trace|(?:\? )?[\w.]+\+0x)`,
);
/** Where another unit's line cuts an OOM report, its rest starts at a task's row or a heading of the second half. */
const OOM_REST = String.raw`^(?:\[ *\d+\](?: +-?\d+){5}|\[ *pid *\] +uid |Tasks state \(|Mem-Info:|oom-kill:)`;
const PYTHON_EXCEPTION = /^[\w.]+(?:Error|Exception|Exit|Interrupt|Expired)(?::|$)/;

const REPORTS: Report[] = [
  // Between its first and last line, the kernel prints tables that have no common shape.
  {
    start: new RegExp(` invoked oom-killer: |${OOM_REST}`),
    holds: (text) => !text.includes(" invoked oom-killer: "),
    verdict: /Killed process \d/,
  },
  { start: /^Trace\[\d+\]: /, holds: (text) => /^\s*Trace\[\d+\]: /.test(text) },
  { start: /^[\s•]*(?:panic: |fatal error: |SIG[A-Z]+: |WARNING: DATA RACE|goroutine \d+ )/, holds: isCrashLine },
  {
    start: /^(?:INFO: task .* blocked for|(?:(?:NMI )?watchdog: )?BUG: |WARNING: CPU: )/,
    holds: (text) => KERNEL_DETAIL.test(text),
  },
  {
    start: /^Traceback \(most recent call last\):/,
    holds: (text) => text.startsWith("  ") || PYTHON_EXCEPTION.test(text),
    verdict: PYTHON_EXCEPTION,
  },
];

/** The kind of report that a message opens. */
export function reportOpenedBy(message: string): Report | undefined {
  return REPORTS.find(({ start }) => start.test(message));
}

/** Whether a line belongs to a stack trace of Go or Java. */
export function isStackLine(text: string): boolean {
  return text.length <= MAX_STACK_LINE && STACK_LINE.test(text);
}

/** Whether a line belongs to what Go prints as it dies: stacks, the blank lines between them, and registers. */
export function isCrashLine(text: string): boolean {
  return /^(?:\t| {8})/.test(text) || isStackLine(text) || (text.length <= MAX_STACK_LINE && CRASH_DETAIL.test(text));
}

function anyOf(...wholeLines: string[]): RegExp {
  return new RegExp(String.raw`^\s*(?:${wholeLines.join("|")})$`);
}
