import type { IndexedFile, RunIndex } from "../indexing/runIndex";
import type { FailureSummary, FileSummary } from "../model/answers";
import type { Failure } from "../model/failure";
import { shorten } from "../model/format";
import { placeAt } from "./place";

const MESSAGE_LINES = 6;
const MESSAGE_LENGTH = 1000;

export function summariseFailure(index: RunIndex, { test, kind, flaky, attempts }: Failure): FailureSummary {
  const places = attempts.map(({ at }) => placeAt(index, at));
  const message = shorten(attempts[0].message.split("\n", MESSAGE_LINES).join("\n"), MESSAGE_LENGTH);
  return { test, kind, flaky, message, at: places[0] ?? null, attempts: places };
}

export function summariseFile({ path, size, lines, timed, errors, node, component }: IndexedFile): FileSummary {
  return { file: path, size, lines, timed, errors, node, component };
}
