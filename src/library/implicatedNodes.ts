import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { FetchOptions } from "../model/library";
import { statIfPresent } from "./disk";
import { nodesIn, possibleNodeNames } from "./priority";

const TRIAGE_WAIT_MS = 5000;
const FAILURE_LINE = /\[(?:FAILED|FAIL|PANICKED|TIMEDOUT)\]|--- FAIL|FAIL:|• Failure|<(?:failure|error)[ >]|NotReady/;
const LINES_AFTER_FAILURE = 8;
const EXAMINED_LENGTH = 2000;
const TAIL_BYTES = 8 << 20;

/** The nodes that a triage of the files so far points to. A slow or failed triage names none, and stops nothing. */
export async function nodesByTriage(
  folder: string,
  triage: FetchOptions["triage"],
  signal: AbortSignal,
): Promise<Set<string>> {
  if (triage === undefined) return new Set();
  const finished = new AbortController();
  const either = AbortSignal.any([signal, finished.signal]);
  try {
    const timeout = sleep(TRIAGE_WAIT_MS, new Set<string>(), { signal: either });
    return await Promise.race([timeout, triage(folder, either).then(nodesIn)]);
  } catch {
    return new Set();
  } finally {
    finished.abort();
  }
}

/** What may be node names in the lines that state a failure, near the end of the build log and the reports. */
export async function nodesNearFailures(folder: string, paths: string[]): Promise<Set<string>> {
  const names = new Set<string>();
  for (const path of paths) {
    const stats = await statIfPresent(join(folder, path));
    if (!stats?.isFile()) continue;
    const input = createReadStream(join(folder, path), { start: Math.max(0, stats.size - TAIL_BYTES) });
    let linesLeft = 0;
    for await (const line of createInterface({ input })) {
      if (FAILURE_LINE.test(line)) linesLeft = LINES_AFTER_FAILURE;
      if (linesLeft-- > 0) for (const name of possibleNodeNames(line.slice(0, EXAMINED_LENGTH))) names.add(name);
    }
  }
  return names;
}
