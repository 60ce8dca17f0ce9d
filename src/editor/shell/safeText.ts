// Anyone who can open a pull request can write into a CI log, or name a file. These functions keep such text text.

const ZERO_WIDTH_SPACE = "\u200b";

/** Control characters, and the marks that reverse the direction of what follows. */
const INVISIBLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/**
 * One line for a lens, picker, tree, status bar or notification. Between them, these draw `$(name)` as an icon and
 * `[text](command:id)` as a link.
 */
export function inert(text: string): string {
  return oneLine(text).replace(/([$\]])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
}

/** One line of Markdown that shows as written. Escaping all punctuation also keeps a bare address from being a link. */
export function markdownText(text: string): string {
  return oneLine(text).replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** One line of Markdown in a fixed-width font. */
export function markdownCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return `${fence} ${oneLine(text)} ${fence}`;
}

/** Our own prose, in which backticks mark code. A team's signatures and the fields in a title can put anything in it. */
export function markdownProse(text: string): string {
  const parts = oneLine(text).split(/`([^`]+)`/);
  const keepingSpaces = (part: string): string => part.replace(/\S(.*\S)?/, markdownText);
  return parts.map((part, index) => (index % 2 === 1 ? markdownCode(part) : keepingSpaces(part))).join("");
}

/** A Markdown link that runs a command. The string that holds it must list the command under `enabledCommands`. */
export function commandLink(label: string, command: string, args: unknown[] = []): string {
  return `[${markdownText(label)}](${commandUri(command, args)} "${markdownText(label)}")`;
}

export function commandUri(command: string, args: unknown[]): string {
  // VS Code decodes the query twice, and a parenthesis would end the link.
  const json = JSON.stringify(args).replaceAll("%", "\\u0025");
  const query = encodeURIComponent(json).replaceAll("(", "%28").replaceAll(")", "%29");
  return `command:${command}?${query}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").replace(INVISIBLE, "").trim();
}
