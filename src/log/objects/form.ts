import { stripAnsi } from "../ansi";
import { isTableHeader } from "./table";

export type Form = "json" | "yaml" | "table" | "describe";

const HEAD_LENGTH = 16 * 1024;
/** Lines of title, comment or shell prompt that may stand above the objects. Blank ones do not count. */
const MOST_TITLE_LINES = 4;

const FIRST_KEYS = "apiVersion|kind|items|metadata|action|count|deprecated\\w+|eventTime|involvedObject";
const JSON_START = new RegExp(
  String.raw`^\s*(\[\s*)?\{\s*("(${FIRST_KEYS})"\s*:|"pod"\s*:\s*\{\s*"(metadata|kind|apiVersion)"|"type"\s*:\s*"ADDED")`,
);
const YAML_START = new RegExp(`^(- )?(${FIRST_KEYS}):( |$)`);
const YAML_LINE = /^(\s|#|-( |--|$)|\.\.\.|[\w"'./-]+:( |$)|$)/;
const DESCRIBE_START = /^Name: +\S+\s*\n(Namespace: +\S+\s*\n(Priority|Node|Service Account)|Roles?:)/;
const DESCRIBE_LINE = /^(\s|[A-Z][\w -]*:|$)/;
const OBJECT_FIELD =
  /(\b(apiVersion|involvedObject|resourceVersion|creationTimestamp|uid)|\bmetadata"?:\s*\{?\s*"?name)"?\s*:/;
const READABLE_KIND = /\b(kind"?:\s*"?(Event|Pod|Node)|involvedObject|regarding|nodeInfo|containers)/;
/** These look like objects, but are a log and a job's metadata, which other readers take. */
const OTHER_DOCUMENT = /"(auditID"\s*:|apiVersion"\s*:\s*"audit\.k8s\.io|kind"\s*:\s*"ProwJob")/;

/** How a file writes its objects, or null when it is something else, such as a log that starts by printing one. */
export function formOf(text: string): Form | null {
  const lines = plainText(text.slice(0, HEAD_LENGTH))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/^(---|#)/.test(line));
  for (let start = 0; start <= MOST_TITLE_LINES && start < lines.length; start++) {
    // An indented line lies within something else, and is no title.
    if (start > 0 && /^(\s|[{[]\s*("|$))/.test(lines[start - 1] ?? "")) break;
    const form = formAt(lines.slice(start), start > 0);
    if (form) return form;
  }
  return null;
}

/** Undoes what a terminal, an editor or a web page adds to text that passes through it. */
export function plainText(text: string): string {
  return stripAnsi(text).replaceAll("\u00a0", " ");
}

function formAt(lines: string[], hasTitle: boolean): Form | null {
  const [first = ""] = lines;
  const text = lines.join("\n");
  // The last line may have been cut.
  const body = lines.slice(1, -1);
  if (isTableHeader(first)) return isMostly(body, (line) => /\S(\s{2,}|\t)\S/.test(line)) ? "table" : null;
  if (DESCRIBE_START.test(text)) return isMostly(body, (line) => DESCRIBE_LINE.test(line)) ? "describe" : null;
  if (!YAML_START.test(first) && !JSON_START.test(text)) return null;
  if (!OBJECT_FIELD.test(text) || (hasTitle && !READABLE_KIND.test(text))) return null;
  if (YAML_START.test(first)) return isMostly(body, (line) => YAML_LINE.test(line)) ? "yaml" : null;
  if (OTHER_DOCUMENT.test(text.slice(0, 400))) return null;
  return isMostly(body, (line) => /^\s*["{}[\]]|^\s+[\dtfn-]/.test(line)) ? "json" : null;
}

/** A script that dumps several kinds leaves a prompt or a warning between them. */
function isMostly(lines: string[], fits: (line: string) => boolean): boolean {
  return lines.filter((line) => !fits(line)).length <= 1 + lines.length / 20;
}
