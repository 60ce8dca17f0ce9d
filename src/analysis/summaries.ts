import type { IndexedFile, RunIndex } from "../indexing/runIndex";
import type { FailureSummary, FileSummary, Place } from "../model/answers";
import { getOrAdd } from "../model/collections";
import type { Mark } from "../model/entry";
import type { Failure } from "../model/failure";
import { shorten } from "../model/format";
import { memoize } from "../model/memo";
import { keyOfPlace } from "../model/places";
import { placeAt, placeOf } from "./place";

const MESSAGE_LINES = 6;
const MESSAGE_LENGTH = 1000;
const READABLE_LENGTH = 400;

export function summariseFailure(index: RunIndex, failure: Failure): FailureSummary {
  const { test, kind, flaky, incidental, attempts } = failure;
  const [{ at, reason, reasons, message: whole }] = attempts;
  const places = attempts.map((attempt) => quotedPlace(index, attempt.at, attempt.reason));
  const message = shorten(whole.split("\n", MESSAGE_LINES).join("\n"), MESSAGE_LENGTH);
  const reasonAt = quotedPlace(index, reasons[0] ?? at, reason);
  return { test, kind, flaky, incidental, message, reason, reasonAt, at: places[0] ?? null, attempts: places };
}

/** A report may be one line that thousands of failures share, so it is read once and little of it is repeated. */
function quotedPlace(index: RunIndex, mark: Mark, reason: string): Place {
  const text = getOrAdd(textsOf(index), keyOfPlace(mark), () => placeAt(index, mark).text);
  const place = placeOf({ ...mark, text });
  return needsQuote(index, place) ? { ...place, text: text.slice(0, MESSAGE_LENGTH), quote: reason } : place;
}

const textsOf = memoize<RunIndex, [], Map<string, string>>(() => new Map());

/** Whether the line is XML or JSON, or too long to find the reason in. */
export function needsQuote(index: RunIndex, { file, text }: Place): boolean {
  return index.file(file)?.content === "report" || text.startsWith('{"') || text.length > READABLE_LENGTH;
}

export function summariseFile({ path, size, lines, timed, errors, node, component }: IndexedFile): FileSummary {
  return { file: path, size, lines, timed, errors, node, component };
}
