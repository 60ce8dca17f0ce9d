// eslint-disable-next-line no-control-regex -- Matching the escape byte is the point.
const TERMINAL_ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78cM])?/g;
/** A web page, a JUnit file or the clipboard replaces the escape byte with a stand-in, or drops it. */
const REPLACED_COLOURS = /(?:[\ufffd\u241b]|\^\[|#x1B)\[[\d;]*m/g;
/** Colours, cursor moves, window titles, links and character-set switches. */
export const ESCAPES = new RegExp(`${TERMINAL_ESCAPES.source}|${REPLACED_COLOURS.source}`, "g");
const ESCAPE_STARTS = ["\x1b", "\ufffd", "\u241b", "^[", "#x1B"];
const BARE_COLOURS = /\[\d[\d;]{0,20}m(?!\]|\d+s)/g;
/**
 * `[5m` may be a duration. Only a line that also resets its colour has lost its escape bytes. In a quoted string they
 * are spelled out, and go when the string is decoded.
 */
const BARE_RESET = /(?<!\\u001[bB]|\\x1[bB])\[0m(?!\]|\d+s)/;

/** Removes colour codes and other terminal escapes. */
export function stripAnsi(text: string): string {
  if (!text.includes("[") && !text.includes("\x1b")) return text;
  // Nearly every line has a bracket, and a search for the stand-ins is far quicker than the pattern's.
  const plain = ESCAPE_STARTS.some((start) => text.includes(start)) ? text.replace(ESCAPES, "") : text;
  return plain.includes("[0m") && BARE_RESET.test(plain) ? plain.replace(BARE_COLOURS, "") : plain;
}
