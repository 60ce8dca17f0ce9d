import type { IndexedFile, RunIndex } from "../indexing/runIndex";
import type { FailureSummary, FileSummary, Place } from "../model/answers";
import type { Attempt, Failure } from "../model/failure";
import { shorten } from "../model/format";
import { placeAt } from "./place";

const MESSAGE_LINES = 6;
const MESSAGE_LENGTH = 1000;

export function summariseFailure(index: RunIndex, failure: Failure): FailureSummary {
  const { test, kind, flaky, incidental, attempts } = failure;
  const [first] = attempts;
  const places = attempts.map(({ at }) => placeAt(index, at));
  const message = shorten(first.message.split("\n", MESSAGE_LINES).join("\n"), MESSAGE_LENGTH);
  const reasonAt = placeOfReason(index, first);
  return {
    test,
    kind,
    flaky,
    incidental,
    message,
    reason: first.reason,
    reasonAt,
    at: places[0] ?? null,
    attempts: places,
  };
}

export function placeOfReason(index: RunIndex, { at, reason, reasons: [mark = at] }: Attempt): Place {
  const place = placeAt(index, mark);
  const isMarkup = index.file(mark.file)?.content === "report" || place.text.startsWith('{"');
  return isMarkup ? { ...place, quote: reason } : place;
}

export function summariseFile({ path, size, lines, timed, errors, node, component }: IndexedFile): FileSummary {
  return { file: path, size, lines, timed, errors, node, component };
}
