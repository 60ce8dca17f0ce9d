import { once } from "node:events";
import { throttle } from "es-toolkit";
import { createColors } from "picocolors";
import { shorten } from "../model/format";

const PROGRESS_INTERVAL_MS = 100;
const ERASE_LINE = "\r\x1b[K";
/** Control characters, line separators, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Colour is asked for beside the text and never inside it, so all text can be made harmless in one place. */
export type Part = string | [Style | null, string];

const colours = createColors(wantsColour());
let isProgressShown = false;

/** Writes one line for a person to standard output. */
export function print(...parts: Part[]): void {
  hideProgress();
  process.stdout.write(`${parts.map(render).join("")}\n`);
}

/** Writes one line of JSON. `JSON.stringify` alone would let the C1 controls through, which terminals obey. */
export function printJson(value: unknown): void {
  hideProgress();
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(UNPRINTABLE, escape)}\n`);
}

/** Waits for a slow reader, so that a long output does not pile up in memory. */
export async function drained(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}

export function warn(message: string): void {
  hideProgress();
  process.stderr.write(`prowlens: ${printable(message)}\n`);
}

/** Redraws one line on standard error, and only on a terminal. */
export const showProgress = throttle((text: string): void => {
  if (!isTerminal(process.stderr)) return;
  isProgressShown = true;
  process.stderr.write(ERASE_LINE + shorten(printable(text), (process.stderr.columns || 80) - 1));
}, PROGRESS_INTERVAL_MS);

export function hideProgress(): void {
  showProgress.cancel();
  if (isProgressShown) process.stderr.write(ERASE_LINE);
  isProgressShown = false;
}

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (/\s/.test(character) ? " " : "\ufffd"));
}

function render(part: Part): string {
  const [style, text] = typeof part === "string" ? [null, part] : part;
  return style === null ? printable(text) : colours[style](printable(text));
}

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal(process.stdout);
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  // In a pipe `isTTY` is undefined, whatever its type says, and picocolors would take that as leave to decide.
  return Boolean(stream.isTTY) && process.env.TERM !== "dumb";
}
