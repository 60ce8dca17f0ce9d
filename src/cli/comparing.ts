import { existsSync } from "node:fs";
import type { OpenRun } from "../engine/run";
import { lastPassOf, loadBaseline, type Surroundings } from "../library/comparing";
import { draftIssue } from "../library/draftIssue";
import { isLink } from "../library/library";
import { messageOf } from "../model/format";
import { issueMarkdown } from "../model/issueText";
import type { RunRef } from "../model/remote";
import type { TriageOptions } from "./commands/triage";
import { interrupted } from "./exit";
import { fetchOptions, library, resolveRun, sourceOf } from "./remote";
import { warn } from "./terminal";
import { withLocalRun } from "./withRun";

const LAST_PASS = "last-pass";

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
  return issueMarkdown(await draftIssue(run, { history, twin }, surroundings(options)));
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
