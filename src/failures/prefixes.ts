import { steadyPrefix } from "../log/prefix";

interface Window {
  lines: (string | number)[];
  prefix: RegExp | null;
}

const WINDOW_LINES = 256;
/** A prefix often starts where a job's script hands over to another. Far into a log, a rare look is enough. */
const CLOSELY_WATCHED_WINDOWS = 64;
const LATER_WINDOWS_PER_LOOK = 16;
const MAX_PREFIXES = 6;

/** Cuts a log into windows of lines, each with the pattern of the steady prefixes that the log has shown by then. */
export function* prefixedWindows(lines: Iterable<string | number>): Iterable<Window> {
  let sources: string[] = [];
  let prefix: RegExp | null = null;
  const window: Window["lines"] = [];
  let windows = 0;
  const close = (): Window => {
    const looks = windows++ < CLOSELY_WATCHED_WINDOWS || windows % LATER_WINDOWS_PER_LOOK === 0;
    const source = looks ? steadyPrefix(window.filter((line) => typeof line === "string")) : null;
    if (source !== null && !sources.includes(source)) {
      // The longest first, since one may be the start of another.
      sources = [source, ...sources].slice(0, MAX_PREFIXES).sort((a, b) => b.length - a.length);
      prefix = new RegExp(`^(?:${sources.join("|")})`);
    }
    return { lines: window.splice(0), prefix };
  };
  for (const line of lines) {
    if (window.push(line) === WINDOW_LINES) yield close();
  }
  yield close();
}
