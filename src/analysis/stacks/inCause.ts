import { sum } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { LineRef } from "../../model/entry";
import type { Fact } from "../../model/facts";
import type { Attempt, Failure } from "../../model/failure";
import { formatCount } from "../../model/format";
import { memoizeByPair } from "../../model/memo";
import type { DumpSummary } from "../../model/stacks";
import { MAX_TITLE_LENGTH } from "../causes/title";
import { fact } from "../describe/fact";
import { oneLine } from "../wording";
import { dumpsIn } from "./dumps";

const GROUPS_SHOWN = 4;
const SAYS_LITTLE = /panic: test timed out|WARNING: DATA RACE/;
const OPENS_DUMP = /panic: |fatal error: |SIG[A-Z]+: |DATA RACE/;
/** In a spec that only failed slowly, the reports of its progress say nothing new. */
const WAS_STOPPED = /\[(?:TIMEDOUT|INTERRUPTED)\]|timeout occurred|Interrupted by/;

interface Located {
  file: string;
  dump: DumpSummary;
}

/** The dump that tells how a failed attempt ended: a crash, a race, or the last report of where it was stuck. */
const dumpOfAttempt = memoizeByPair(
  (index: RunIndex, { at, block, message, reasons }: Attempt): Located | undefined => {
    const opened = dumpOpenedAt(index, [...reasons, at]);
    if (opened || !WAS_STOPPED.test(`${index.lines(at.file, at.line, at.line)[0]} ${message}`)) return opened;
    const dump = dumpsIn(index, at.file, block.fromLine, block.toLine).findLast(({ kind }) => kind === "progress");
    return dump && { file: at.file, dump };
  },
);

/** The goroutines of the dump that a cause's root opens, or that its first failure ended in. */
export function stackFacts(index: RunIndex, cause: Cause): Fact[] {
  const { file, dump } = dumpOfCause(index, cause) ?? {};
  if (!dump || file === undefined) return [];
  // What the others were doing explains a hang, but seldom a crash.
  const groups = dump.kind === "crash" ? [] : dump.groups;
  const rest = groups.slice(GROUPS_SHOWN);
  return [
    ...dump.leads.flatMap(({ text, line }) => fact("Stack", [text], { file, line })),
    ...groups
      .slice(0, GROUPS_SHOWN)
      .flatMap(({ count, text, line }) =>
        fact(formatCount(count, "goroutine"), [count > 1 ? `each ${text}` : text], { file, line }),
      ),
    ...(rest.length > 0
      ? fact(
          formatCount(sum(rest.map(({ count }) => count)), "more goroutine"),
          [`in ${formatCount(rest.length, "other stack")}`],
          null,
        )
      : []),
  ];
}

/** Where a failed test was when it was stopped. */
export function stackOfFailure(index: RunIndex, { attempts: [attempt] }: Failure): Fact | undefined {
  const { file, dump } = dumpOfAttempt(index, attempt) ?? {};
  const lead = dump?.kind === "progress" || dump?.kind === "timeout" ? dump.leads[0] : undefined;
  return lead && file ? fact("Stack", [lead.text], { file, line: lead.line })[0] : undefined;
}

/** "Timed out" and "data race" say little, so their titles lead with the code that the dump blames. */
export function titledByStack<Titled extends Pick<Cause, "title" | "evidence">>(
  index: RunIndex,
  cause: Titled,
): Titled {
  const dump = dumpOpenedAt(
    index,
    cause.evidence.slice(0, 1).filter(({ text }) => SAYS_LITTLE.test(text)),
  )?.dump;
  if (!dump?.isSure) return cause;
  const title = dump.kind === "race" ? dump.headline : `go test timed out: ${dump.headline}`;
  const fitting = title.length <= MAX_TITLE_LENGTH ? title : title.replace(/ \(\S+:\d+\)/g, "");
  return { ...cause, title: oneLine(fitting, MAX_TITLE_LENGTH) };
}

function dumpOfCause(index: RunIndex, { evidence, explains }: Cause): Located | undefined {
  const attempt = index.failures[explains[0] ?? -1]?.attempts[0];
  return dumpOpenedAt(index, evidence) ?? (attempt && dumpOfAttempt(index, attempt));
}

function dumpOpenedAt(index: RunIndex, places: readonly LineRef[]): Located | undefined {
  const opening = places.find(({ file, line }) => OPENS_DUMP.test(index.lines(file, line, line)[0] ?? ""));
  const [dump] = opening ? dumpsIn(index, opening.file, opening.line, opening.line) : [];
  return opening && dump && { file: opening.file, dump };
}
