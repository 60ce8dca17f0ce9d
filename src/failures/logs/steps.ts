import { anyOf } from "../anyOf";
import { explained } from "../explained";
import { addSection, DEPTH, type Found, type FoundAttempt, type FoundSection } from "../facts";
import { statedAt } from "../harness";
import { keep } from "../keep";
import { type OutputLine, stampNear } from "../lines";
import { Suspects } from "../suspects";

/** kubetest, ci-operator and Kubernetes's hack/verify, in that order. */
const STEP_START = /(?:process|util)\.go:\d+: Running: (.+)|^Running step (\S+)\.$|^Verifying (\S+\.(?:sh|py))$/;
const STEP_END = anyOf(
  /(?:process|util)\.go:\d+: Step '(.+)' finished in |^Step (\S+) (succeeded|failed) after /,
  /^(SUCCESS|FAILED) +(\S+\.(?:sh|py))\s+\d+s$/,
);
const ANNOUNCEMENT = /^(?:Running step|Verifying|Step|SUCCESS|FAILED) /;
const QUOTE_START = /^(?:Logs for container |Some steps failed:)/;
const MAX_STEPS = 2000;

export interface EndedStep {
  name: string;
  /** kubetest tells only at the very end which steps failed. */
  failed: boolean;
  /** What to report if it did fail. */
  attempt: FoundAttempt;
  section: FoundSection;
}

/** Follows the steps that a harness announces, each with the lines that could explain its failure. */
export class Steps {
  readonly #found: Found;
  readonly #ended = new Map<string, EndedStep>();
  /** Whether ci-operator is printing the log of one of its pods. */
  isQuoting = false;
  #open: { name: string; start: OutputLine; suspects: Suspects } | null = null;

  constructor(found: Found) {
    this.#found = found;
  }

  /** The name of the step that is running. */
  get running(): string | null {
    return this.#open?.name ?? null;
  }

  /** Returns the step that this line ends. */
  push(line: OutputLine): EndedStep | null {
    this.isQuoting ||= QUOTE_START.test(line.text);
    const mayAnnounce =
      line.text.includes("process.go:") || line.text.includes("util.go:") || ANNOUNCEMENT.test(line.text);
    const start = mayAnnounce ? STEP_START.exec(line.text) : null;
    if (start) {
      this.#open = { name: keep(start[1] ?? start[2] ?? start[3] ?? ""), start: line, suspects: new Suspects() };
      return null;
    }
    const end = mayAnnounce ? STEP_END.exec(line.text) : null;
    if (end)
      return this.#close(keep(end[1] ?? end[2] ?? end[5] ?? ""), line, end[3] === "failed" || end[4] === "FAILED");
    if (QUOTE_START.test(line.text)) return null;
    this.#open?.suspects.push(line);
    return null;
  }

  /** The steps that a harness's closing message blames, in the order in which they ran. */
  blamedBy(message: string): EndedStep[] {
    const blamed = [...this.#ended.values()].filter(({ name }) =>
      [": ", " ("].some((after) => message.includes(`error during ${name}${after}`)),
    );
    for (const { section } of blamed) section.status = "failed";
    return blamed;
  }

  #close(name: string, end: OutputLine, failed: boolean): EndedStep {
    const open = this.#open?.name === name ? this.#open : null;
    if (open) this.#open = null;
    this.isQuoting = false;
    const attempt = endedAt(end, open?.start ?? end, open?.suspects ?? new Suspects());
    const section: FoundSection = {
      name,
      status: failed ? "failed" : "step",
      ...attempt.block,
      span: attempt.span,
      depth: DEPTH.step,
    };
    addSection(this.#found, section);
    const step = { name, failed, attempt, section };
    if (this.#ended.size < MAX_STEPS) this.#ended.set(name, step);
    return step;
  }
}

/** The failure of whatever ran from `start` to `end`, placed at its most telling line. */
export function endedAt(end: OutputLine, start: OutputLine, suspects: Suspects): FoundAttempt {
  const suspected = suspects.best();
  const [best = suspects.lastWords()] = suspected;
  const message = best ? suspects.messageAt(best) : [end];
  const { reason, lines } = explained(message, suspected);
  const { cleanupStart } = suspects;
  const attempt = statedAt(best ?? cleanupStart ?? end, best ? lines : [], message);
  const last = cleanupStart && cleanupStart.number >= attempt.at.line ? cleanupStart : end;
  const to = stampNear(last);
  return {
    ...attempt,
    reason: { ...reason, isWrapper: reason.isWrapper || !best },
    ...(last === cleanupStart && { aftermathLine: last.number }),
    at: { line: attempt.at.line, stamp: attempt.at.stamp ?? to },
    block: { fromLine: Math.min(start.number, attempt.block.fromLine), toLine: end.number },
    span: { from: stampNear(start), to },
  };
}
