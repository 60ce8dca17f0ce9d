import type { RunIndex } from "../../indexing/runIndex";
import type { Mark, TimeWindow } from "../../model/entry";
import type { Section } from "../../model/failure";
import { formatDuration } from "../../model/format";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import type { Item, ItemKind } from "../../model/timeline";
import { type Clue, isTrouble, signatureTitle } from "../clues/clue";
import { INFERRED } from "../clues/inferred";
import { valuesOf } from "../entities";
import { announcesStart } from "../episodes";
import { restartsIn } from "../lifecycle/restarts";
import { oneLine } from "../wording";
import { recoveryOf } from "./nodeStates";
import { extentOf } from "./scene";

const LONGEST_LABEL = 160;
/** The clues that stand for a time in which something failed to happen. */
const WAITS = new Set<string>([INFERRED.silence, INFERRED.hungRequest, INFERRED.slowStep, INFERRED.ignoredPod]);

/** An item that may lack a time, with the words that the text filter reads besides its own. */
export interface Draft extends Omit<Item, "from" | "to"> {
  from: number | null;
  to: number | null;
  keywords: string;
}

export function draftAt({ file, line, time }: Mark, kind: ItemKind, label: string, detail = ""): Draft {
  return {
    kind,
    label: oneLine(label, LONGEST_LABEL),
    detail,
    file,
    line,
    from: time,
    to: time,
    count: 1,
    keywords: "",
  };
}

/** `neighbours` are the other clues of its node, one of which may end it. */
export function clueDraft(index: RunIndex, clue: Clue, neighbours: readonly Clue[]): Draft {
  const isStart = clue.origin === "log" && clue.episode && announcesStart(clue.episode);
  const restart =
    isStart &&
    clue.episode &&
    restartsIn(
      index,
      clue.episode,
      neighbours.flatMap(({ episode }) => episode ?? []),
    )[0];
  if (restart) return draftAt(restart, "restart", `${clue.component ?? "It"} restarted`);
  const { mark, signature, entities, count } = clue;
  const [subject] = valuesOf(entities, "pod", "node", "object", "image");
  const isDown = clue.shows === "component-down" && mark.time !== null && clue.origin !== "absence";
  const recovery = isDown ? recoveryOf(clue, clue.until ?? Infinity, neighbours) : undefined;
  return {
    ...draftAt(mark, kindOfClue(clue), labelOf(clue), oneLine(subject ?? "", LONGEST_LABEL)),
    to: recovery ?? clue.until,
    count,
    keywords: [signature?.id, clue.template, ...entities.map(({ value }) => value)].join(" "),
  };
}

/** The tests and failures of a run. Where one test is in several logs, the first counts. */
export const testDrafts = memoize((index: RunIndex): Draft[] => {
  const passed = new Map<string, Draft>();
  const visit = (file: string, { name, status, fromLine, window, children }: Section): void => {
    const tests = children.filter((child) => child.status !== "step");
    for (const test of tests) visit(file, test);
    const key = `${name} ${window?.from}`;
    if (tests.length > 0 || status !== "passed" || !window || passed.has(key)) return;
    passed.set(key, { ...draftAt({ file, line: fromLine, time: window.from }, "passed", name), to: window.to });
  };
  for (const { path } of index.files) for (const section of index.sections(path)) visit(path, section);

  const failed = index.failures.flatMap(({ test, flaky, attempts }) =>
    attempts.flatMap(({ at, message, window }) => {
      const detail = oneLine(`${flaky ? "Passed on a retry. " : ""}${message}`, 2 * LONGEST_LABEL);
      const mark = draftAt({ ...at, time: at.time ?? window?.to ?? null }, "failure", test, detail);
      return window && window.to > window.from ? [{ ...mark, kind: "failed" as const, ...window }, mark] : [mark];
    }),
  );
  return [...failed, ...passed.values()];
});

/** Logs end at different times after the last test, as they are collected, and that is no silence. */
export const whileTestsRan = memoize((index: RunIndex): TimeWindow | null => {
  const extent = extentOf(index);
  const lastEnd = testDrafts(index).reduce((end, { to }) => Math.max(end, to ?? end), -Infinity);
  return extent && { from: extent.from, to: lastEnd > extent.from ? lastEnd : extent.to };
});

export function isWait({ signature }: Clue): boolean {
  return WAITS.has(signature?.id ?? "");
}

function kindOfClue(clue: Clue): ItemKind {
  if (isWait(clue)) return "silence";
  if (!isTrouble(clue)) return "harmless";
  return isError(clue.level) ? "error" : "warning";
}

function labelOf(clue: Clue): string {
  if (clue.signature?.id === INFERRED.silence) return `Silent for ${formatDuration(lengthOf(clue))}`;
  return signatureTitle(clue) ?? clue.template.replace(/^"([^"]*)"/, "$1").replace(/ (?!err)\w+=(?:"[^"]*"|\S*)/g, "");
}

function lengthOf({ mark, until }: Clue): number {
  return mark.time === null || until === null ? 0 : until - mark.time;
}
