// Control sequences, window titles and links, and character-set switches. Logs that passed through a web page or a
// JUnit file have the escape byte replaced by a visible stand-in.
// eslint-disable-next-line no-control-regex -- Matching the escape byte is the point.
export const ESCAPES =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78cM])?|[\ufffd\u241b]\[[\d;]*m/g;

/** Removes colour codes and other terminal escapes. */
export function stripAnsi(text: string): string {
  return text.replace(ESCAPES, "");
}
