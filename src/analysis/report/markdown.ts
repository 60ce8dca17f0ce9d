// Anyone who can open a pull request can write into a CI log. In a report, such text must neither format nor act.
import { shorten } from "../../model/format";
import { maskSecrets } from "./secrets";

const ZERO_WIDTH_SPACE = "\u200b";
const LINE_END = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
const INVISIBLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const MAX_LINE_LENGTH = 600;
/** Masking reads well past what is shown, but not all of a huge line. */
const EXAMINED_LENGTH = 8000;

/** Lines in a code fence that they cannot close. */
export function fenced(text: string): string {
  const lines = maskSecrets(text.slice(0, EXAMINED_LENGTH)).split(LINE_END);
  const shown = lines.map((line) => defuse(cutInMiddle(line.replaceAll("\t", "  ").trimEnd())));
  return ["```text", ...shown, "```"].join("\n");
}

/** One line in a code span. */
export function code(text: string): string {
  const line = plain(text).replaceAll("`", "'");
  return line === "" ? "(empty)" : `\`${line}\``;
}

/** One line of our own words, which may hold names from a log. Backticks still mark code, and addresses become code. */
export function prose(text: string): string {
  return plain(text)
    .split(/(`[^`]+`|\b(?:\w+:\/\/|www\.)[^\s`]*[\w/])/)
    .map((part, position) => (position % 2 === 1 ? code(part.replace(/^`|`$/g, "")) : escape(part)))
    .join("");
}

/** One line for a place that shows no Markdown, such as a title. */
export function plain(text: string): string {
  return defuse(shorten(maskSecrets(text.slice(0, EXAMINED_LENGTH)).replace(/\s+/g, " ").trim(), MAX_LINE_LENGTH));
}

/** The label is Markdown already. Without a plain web address, it stands alone. */
export function link(label: string, url: string | null | undefined): string {
  return url && /^https?:\/\/[^\s<>()\\`\p{Cc}]+$/u.test(url) ? `[${label}](${url})` : label;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Bots read commands and mentions inside fences too, so an invisible character breaks each up. */
function defuse(line: string): string {
  return line
    .replace(INVISIBLE, "")
    .replace(/(?<![A-Za-z\d])@(?=\w)/g, `@${ZERO_WIDTH_SPACE}`)
    .replace(/^(\s*)([/#])/, `$1${ZERO_WIDTH_SPACE}$2`)
    .replace(/([`~])(?=\1\1)/g, `$1${ZERO_WIDTH_SPACE}`);
}

/** `#12` would link another issue, and tell its readers. */
function escape(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$]/g, "\\$&").replace(/#(?=\d)/g, `#${ZERO_WIDTH_SPACE}`);
}

/** Go's wrapped errors put the reason last. */
function cutInMiddle(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const tail = line.slice(-MAX_LINE_LENGTH / 3).replace(/^[\udc00-\udfff]/, "");
  return shorten(line, MAX_LINE_LENGTH - tail.length) + tail;
}
