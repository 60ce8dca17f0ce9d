import { existsSync } from "node:fs";
import type { OpenRun } from "../engine/run";
import { lastPassOf, loadBaseline, type Surroundings } from "../library/comparing";
import { draftIssue } from "../library/draftIssue";
import { isLink } from "../library/library";
import { messageOf } from "../model/format";
import { issueMarkdown } from "../model/issueText";
import type { RunRef } from "../model/remote";
import { interrupted } from "./exit";
import type { TriageOptions } from "./options";
import { fetchOptions, library, resolveRun, sourceOf } from "./remote";
import { warn } from "./terminal";
import { withLocalRun } from "./withRun";

const LAST_PASS = "last-pass";
const NAMES_SHOWN = 3;

/** Gives the run its baseline. The triage stands without one, so a failure is a warning, which is also returned. */
export async function compareWith(run: OpenRun, given: string, options: TriageOptions): Promise<string | null> {
  const around = surroundings(options);
  try {
    run.compareWith(await loadBaseline(run, await baselineNamed(run, given, around), around));
  } catch (error) {
    interrupted.throwIfAborted();
    const message = `No comparison was made. ${messageOf(error)}`;
    warn(message);
    return message;
  }
  (await run.ask("findings", {})).comparison?.warnings.forEach(warn);
  return null;
}

export async function draft(run: OpenRun, options: TriageOptions): Promise<string> {
  const twin = options.twin === undefined ? undefined : await sourceOf(options.twin);
  const history = options.history ?? (twin || options.baseline === LAST_PASS ? true : undefined);
  const failure = options.failure === undefined ? undefined : await failureNamed(run, options.failure);
  return issueMarkdown(await draftIssue(run, { failure, history, twin }, surroundings(options)));
}

/** The position of the failure that is given by its test's name, a part of that, or its number from 1. */
export async function failureNamed(run: OpenRun, given: string): Promise<number> {
  const tests = (await run.ask("failures", {})).failures.map(({ test }) => test);
  if (/^[1-9]\d*$/.test(given) && Number(given) <= tests.length) return Number(given) - 1;
  if (tests.includes(given)) return tests.indexOf(given);
  const fitting = /^\d+$/.test(given) ? [] : tests.filter((test) => test.toLowerCase().includes(given.toLowerCase()));
  if (fitting.length === 1) return tests.findIndex((test) => test === fitting[0]);
  if (tests.length === 0) throw new Error("This run has no failure to choose.");
  const listed = (fitting.length > 0 ? fitting : tests).slice(0, NAMES_SHOWN);
  const choices = listed.map((test) => `${tests.indexOf(test) + 1} for ${JSON.stringify(test)}`).join(", ");
  const finding = fitting.length > 0 ? `${fitting.length} failures fit` : "No failure fits";
  throw new Error(`${finding} ${JSON.stringify(given)}. Give a name, or a number such as ${choices}.`);
}

async function baselineNamed(run: OpenRun, given: string, around: Surroundings): Promise<RunRef | string> {
  if (given === LAST_PASS) return lastPassOf(run, around);
  return isLink(given) && !existsSync(given) ? (await resolveRun(given)).run : given;
}

function surroundings(options: TriageOptions): Surroundings {
  const { signal, onProgress } = fetchOptions({ file: null });
  return {
    library,
    signal,
    onProgress,
    warn,
    withRun: (path, use) => withLocalRun(path, { ...options, readsAll: true }, use),
  };
}
