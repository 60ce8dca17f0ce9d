import { shorten } from "../../model/format";
import { anyOf } from "../anyOf";
import { cutAround } from "./cut";
import { plainWords, unescaped } from "./plain";
import { SPECIFIC } from "./weight";

/** One thing that a message says, in plain words. */
export interface Statement {
  text: string;
  /** The line that it stands on, from 0. */
  line: number;
  /** `compared`: an assertion's values. `stderr`: what a failed command complained of. `logged`: its routine log. */
  kind: "said" | "compared" | "stderr" | "logged";
}

const GOMEGAS_ADVICE =
  /^Gomega truncated |^Consider having the object provide|^or adjust the parameters in Gomega|^Learn more here: /;
const PLACE_OR_FRAME = anyOf(
  /^(?:In \[[\w ()]+\] at: |goroutine \d+ \[|created by |at [\w$.<>/]+ ?\(|at \S+:\d+|File ".*", line \d|\.\.\. \d+ more)/,
  /^(?:> )?\S+:\d+(?: \+0x[\da-f]+)?$|^(?:> )?[\w./-]+\.[\w.()*[\]]+\((?:[{0.].*)?\)$|^\[signal |^(?:Error Trace|Test):\s/,
  GOMEGAS_ADVICE,
  /^\((?:in test file|from function) |^ ?in test file |^(?:```|=== (?:RUN|PAUSE|CONT|NAME) )/,
);
/** Nothing that follows is about the failure itself. */
const APPENDIX =
  /^(?:Full Stack Trace$|This is the Progress Report|goroutine \d+ \[running\]|Diff:$|When you, or your assertion)/;
const OPENS_DUMP = /^(?:<[^<>]*>: ?)?[{[]$|^<[^<>]*(?:v\d\w*\.[A-Z]\w*|Unstructured)[^<>]*>:$/;
/** The e2e framework puts each error of an aggregate on lines of its own. */
const OPENS_ERRORS = /(?<=\w \w+): \[$/;
const DUMPED_FIELD = /^(?:"?\w+"?: .*[,{[]|[}\]]+,?)$/;
const DUMPED_ERROR = /^"?(?:s|msg|[Mm]essage)"?: "(.+)",?$/;
const MATCHER = /^(?:not )?to [a-z]|^To (?:not )?satisfy /;
/** How Gomega prints each of several matchers. */
const INNER_MATCHER = /%!s\(\*matchers\.\w+=&\{(.{0,80}?)\}\)/g;
const ERROR_VALUE = /^<[^<>]*(?:[Ee]rr|withStack|fundamental|aggregate)[^<>]*>:/;
const STDERR = /^(?:\*\* )?(?:command )?std ?err(?:or)?(?: \*\*|:)$/i;
const LABELLED_VALUE =
  /^(?:expected|actual|got|want(?:ed)?|have|but (?:was|got)|received|left|right)(?: (?:string|value|substring|pattern|length))? *:/i;
const ROUTINE = /^I\d{4} \d\d:|\blevel=(?:info|debug)\b|"level":"(?:info|debug)"|\bINFO\b/;
const LIST = /^\s*<\[\]\*?\w+\.(\w+) \| len:(\d+)/;
const OPENS_YAML = /^(?:apiVersion: \S+|metadata:)$/;
const YAML_KEY = /^\s*(?:- |[\w.-]+:(?: |$))/;
/** go-cmp prints the whole value, with a sign before each line that differs. */
const GO_VALUE_OPENS = /(?:^[{ ]*| )(?:[&(*[\]]|map\[\w+\]){0,4}[\w.]+\)?[{(]$/;
const OPENS_DIFF = anyOf(/\(-\w+,? ?\+\w+\):?|\bdiff:(?:\s|$)/i, /^(?:\[FAILED\])?[\s{]*(?:&|\[\]\*?)\w+\.\w+\{$/);
const CHANGED = /^\s*[-+][ \u00a0]+\S|^\s*[-+][ \u00a0]*\t/;
const MAX_CHANGES = 4;
const VALUE_LENGTH = 80;

/** What a message says, in order, with dumps, stacks and source locations left out and each comparison in one piece. */
export function statementsIn(lines: readonly string[]): Statement[] {
  const statements: Statement[] = [];
  let inStderr = false;
  for (let line = 0; line < lines.length; line++) {
    const text = lines[line]?.trim().replace(OPENS_ERRORS, ":") ?? "";
    if (statements.length > 0 && APPENDIX.test(text)) break;
    // Of several commands, the last is the one that was not survived.
    if (STDERR.test(text)) for (const earlier of statements) if (earlier.kind === "stderr") earlier.kind = "logged";
    inStderr = STDERR.test(text) || (inStderr && text !== "");
    if (text === "" || PLACE_OR_FRAME.test(text) || (line > 0 && DUMPED_FIELD.test(text) && !text.includes(" error")))
      continue;
    const previous = statements.at(-1);
    if (previous && OPENS_YAML.test(text)) {
      const end = lines.findIndex((other, at) => at > line && endsYaml(other, lines[line] ?? ""));
      const state = stateOfObject(lines.slice(line, end < 0 ? undefined : end));
      if (state) describe(statements, state);
      line = (end < 0 ? lines.length : end) - 1;
      continue;
    }
    const jsonEnd = text.endsWith(": {") ? endOfObjectInJson(lines, line) : undefined;
    if (jsonEnd) {
      statements.push({ text: plainWords(text.slice(0, -" {".length)), line, kind: "said" });
      line = jsonEnd;
      continue;
    }
    const changes = OPENS_DIFF.test(text) ? changesIn(lines.slice(line)) : null;
    if (changes) {
      const lead = plainWords(text).replace(GO_VALUE_OPENS, "").replace(/[:,]$/, "");
      statements.push({ text: `${lead || "The values differ"}: ${changes}`, line, kind: "compared" });
      break;
    }
    const words = plainWords(text);
    // A helper that returns Gomega's complaint as an error puts its own words before it.
    const compares = words === "Expected" || words.endsWith(": Expected");
    const matcher = compares ? lines.findIndex((other, at) => at > line && MATCHER.test(other.trim())) : -1;
    if (matcher > 0 && !ERROR_VALUE.test(lines[line + 1]?.trim() ?? "")) {
      const end = endOfBlock(lines, matcher);
      const parts = [
        valueOf(lines.slice(line + 1, matcher)),
        lines[matcher]?.trim().replace(/^To/, "to").replace(INNER_MATCHER, "$1"),
        valueOf(lines.slice(matcher + 1, end)),
      ];
      // A line of that one word shows a reader nothing, where the next has the value.
      const shown = text === "Expected" && line > 0 ? line + 1 : line;
      statements.push({ text: [words, ...parts].filter(Boolean).join(" "), line: shown, kind: "compared" });
      line = end - 1;
    } else if (words === "Expected" && LIST.test(lines[line + 1] ?? "")) {
      // The dump was so long that the message ends before its matcher.
      statements.push({ text: `Expected something else of ${valueOf(lines.slice(line + 1))}`, line, kind: "compared" });
      break;
    } else if (OPENS_DUMP.test(text) && !(ERROR_VALUE.test(text) && text.endsWith(":"))) {
      const end = endOfBlock(lines, line);
      const dump = lines.slice(line + 1, end);
      const state = stateOfObject(dump);
      if (state && previous) describe(statements, state);
      else if (!statesErrorPlainly(lines, line, end)) statements.push(...errorsInDump(dump, line + 1));
      line = end - 1;
    } else if (previous && LABELLED_VALUE.test(words) && !words.endsWith(":") && previous.line >= line - 2) {
      previous.text += `${/[:,]$/.test(previous.text) ? "" : ","} ${shorten(words.replace(" :", ":"), VALUE_LENGTH)}`;
    } else if (words !== "" && !MATCHER.test(words)) {
      const kind = line > 0 && ROUTINE.test(text) ? "logged" : inStderr ? "stderr" : "said";
      statements.push({ text: words.replace(/^Messages: /, ""), line, kind });
    }
  }
  return statements;
}

/** The first line that is no longer indented below this one. */
function endOfBlock(lines: readonly string[], start: number): number {
  const indent = (lines[start] ?? "").search(/\S/);
  let end = start + 1;
  while (end < lines.length && (lines[end]?.trim() === "" || (lines[end] ?? "").search(/\S/) > indent)) end++;
  return end;
}

/** The line that closes a Kubernetes object which is printed as JSON after this line's words. */
function endOfObjectInJson(lines: readonly string[], start: number): number | undefined {
  const indent = lines[start + 1]?.search(/"(?:metadata|kind|apiVersion)": /) ?? -1;
  const end = indent > 0 ? lines.findIndex((text, at) => at > start && text.search(/\S/) < indent) : -1;
  return end > 0 && lines.slice(start, end).some((text) => text.trim() === '"spec": {') ? end : undefined;
}

function endsYaml(text: string, opening: string): boolean {
  const [indent, own] = [opening.search(/\S/), text.search(/\S/)];
  return own >= 0 && (own < indent || (own === indent && !YAML_KEY.test(text)));
}

function changesIn(lines: readonly string[]): string | null {
  const changed = lines.filter((text) => CHANGED.test(text) && /\w/.test(text)).slice(0, MAX_CHANGES);
  return (
    changed
      .map((text) => shorten(text.replace(/[\s{}]+/g, " ").trim(), VALUE_LENGTH))
      .join(" ")
      .replace(/,$/, "") || null
  );
}

function valueOf(lines: readonly string[]): string {
  // A list of objects is dumped over hundreds of lines, of which only its length, and its conditions, say much.
  const [, kind, length] = LIST.exec(lines[0] ?? "") ?? [];
  if (kind === "Condition" && length !== "0") {
    const states = lines.flatMap((text) => /^\s*(?:Type|Status): "(\w+)"/.exec(text)?.[1] ?? []);
    if (states.length > 0) return `conditions ${states.join(" ").replace(/ (True|False|Unknown)\b/g, "=$1")}`;
  }
  if (kind) return `a list of ${length} ${kind}`;
  const text = lines
    .slice(0, VALUE_LENGTH)
    .filter((line, at) => at === 0 || !GOMEGAS_ADVICE.test(line.trim()))
    .join(" ");
  const value = unescaped(plainWords(text.replace(/^\s*<[^<>]*>: ?/, "")));
  // A value that holds an error is worth more room.
  return stateOfObject(lines) ?? cutAround(value, SPECIFIC.test(value) ? 3 * VALUE_LENGTH : VALUE_LENGTH);
}

/** Of a Kubernetes object that is dumped whole, people quote the phase and what holds it there. */
function stateOfObject(dump: readonly string[]): string | undefined {
  const status = dump.findIndex((text) => /^\s*[Ss]tatus:(?: \{)?$/.test(text));
  const values = (key: RegExp): string[] => dump.slice(status).flatMap((text) => key.exec(text)?.[1] ?? []);
  const [phase] = status < 0 ? [] : values(/^\s*[Pp]hase: "?(\w+)/);
  const reason = values(/^\s*[Rr]eason: "?(\w+)/).findLast((word) => !/NotReady|NotInitialized|Completed/.test(word));
  return phase && (reason ? `${phase} (${reason})` : phase);
}

/** Ends the sentence that a dumped object was the rest of. */
function describe(statements: Statement[], state: string): void {
  if (statements.length > 1 && statements.at(-1)?.text === "Got instead:") statements.pop();
  const sentence = statements.at(-1);
  if (!sentence) return;
  sentence.text += sentence.text.endsWith(":") ? ` ${state}` : `, but it is ${state}`;
  if (statements.length > 1) sentence.kind = "compared";
}

/** Gomega prints an error's text beside its struct: before it in new releases, and after it in old ones. */
function statesErrorPlainly(lines: readonly string[], start: number, end: number): boolean {
  const after = lines[end + 1]?.trim() ?? "";
  return (start > 0 && lines[start]?.trim() === "{") || (after !== "" && after !== "occurred" && !MATCHER.test(after));
}

function errorsInDump(dump: readonly string[], firstLine: number): Statement[] {
  return dump.flatMap((text, offset): Statement[] => {
    const error = DUMPED_ERROR.exec(text.trim())?.[1];
    return error ? [{ text: unescaped(error), line: firstLine + offset, kind: "said" }] : [];
  });
}
