import { SPECIFIC } from "../../failures/words/weight";
import type { Entry } from "../../model/entry";
import { plainText } from "../../signatures/plainText";
import { isNodeDaemon } from "./components";

/** The fields in which a structured line passes an error on, or the e2e framework a command's. */
const ERROR_FIELD =
  /(?:^|\s)(?:(?:err|error|message|output|[a-z]+Message)=|^stderr: )(?:"((?:[^"\\]|\\.)*)"|<\n([^]*?)\n ?>)/;
/** mount-utils gives a tool's failure as labelled values, of which these say why. */
const TOOL_RESULT = / type:\("(\w+)"\) target:.*? errcode:\((.*)\) output:\((.*)\)/s;
/** mount ends its error with advice, which has words of a fault too. */
const MOUNTS_ERROR = /^ *(?:Output: )?mount(?:\.\w+)?: /;
/** A heading, a warning, or the echo of a command. */
const COMES_BEFORE_REASON = /:$|^(?:warn|Mounting (?:command|arguments):)/i;
const HEADLINE = /^"((?:[^"\\]|\\.)*)"/;
/** An event has no fields, and a reason such as `FailedMount` only announces what its message says. */
const FAILED_EVENT = /^(?:Failed[A-Za-z]*|[A-Za-z]+Failed): (.+)/;
/** A sentence that goes on after a quoted value, as in `plugin type="ptp" failed (add): …`, is no list of fields. */
const FIELDS = / [\w.-]+=(?:"(?![^"]*" [a-z][^=:]*: )|[{[<]).*/s;
const PLAIN_FIELD =
  / (?!logger|kind|type|fieldPath|node|pod|namespace|container|err|message)(\w+)="([A-Za-z][A-Za-z ./-]{2,40})"/g;
/** What the scheduler adds to every refusal, gRPC, CRI-O and the API server to an error, and Go to a panic. */
const BOILERPLATE =
  /apiserver received an error that is not an metav1.Status: &[\w.]+\{.*\}: |(?:no new claims to deallocate,)? preemption: .*|rpc error: code = \w+ desc = |goroutine \d+ \[.*|, path: &TypeMeta\{.*| ?: unknown"?\]?$|: failed precondition$|: exit status \d+| id=[\da-f-]{36} name=\S+$/gs;
/** Go's wrapping of errors, but not the colon after a label or before a value, or one in parentheses or backticks. */
export const CLAUSE_END =
  /(?<!(?:^|[:,] )"?[A-Za-z][\w-]*"?|\b(?:for|code|statuscode|status|resource)) ?: (?!\d+(?:$|[,:] )|[^()]*(?:\([^()]*\)[^()]*)?\)|\w+`)/;
const SENTENCE_END = /(?<=\w\w)\. (?=[A-Z])/;
const SEVERAL_ERRORS = /(^|: )\[([a-z].*, [a-z][a-z-]* [a-z"].*)\]$/s;
const NEXT_ERROR = /, (?=[a-z][a-z-]* [a-z"])/;
/** An error of three plain words, such as `invalid bearer token`, only announces the next. */
const HEADING = /^[a-z]+(?: [a-z]+){0,2}$/;
const FAULT_WORDS =
  /\bfail|\berrors?\b|\bcan(?:not|'t)|could(?:n't| not)|didn't match|unable|refus|reject|declin|den[iy]|forbid|invalid|exceed|timed? ?out|untolerated|corrupt|broken|\w must (?:be|not)\b|\b(?:evict|preempt)(?:ed|ing)/i;
/** Tests name their objects after the faults that they try out, as in `fail-once-local-4tnm`. */
const OBJECT_NAME = /(?<![\w-])[a-z\d]+(?:-[a-z\d]+){2,}/g;
const WAIT_WORDS = /^(?:\w+ ){0,2}(?:waiting|skip|skipping|keeping|ignoring|not \w+ing|delaying|postponing)\b/i;
/** Words that any fault ends in. They say that something went wrong, and never why, unless they name what was waited for. */
const VAGUE =
  /deadline ?exceeded|timed? ?out(?! waiting for (?!the condition))|cancell?ed|connection (?:refused|reset|lost|error)|no route to host|now in progress|use of closed|\bEOF\b|dial (?:tcp|unix)|back-?off|exit (?:code|status)|signal: killed|tls: internal error|not ready|unready|incomplete status|minimum availability| is (?:False|Unknown)$|^Error: \w+$|^\w+ failed$/i;
const SOCKET_OF_KNOWN_DAEMON = /containerd|cri-?o|docker|kubelet|csi|cilium|calico|multus|^\W*$/;
const LONG_ID = /\b[\da-f-]{32,}\b/g;
const SENTENCE = /^[a-z]+ [a-z]+ [a-z]+/i;
/** An errno is too short to stand alone, and needs the words before it. */
const SHORTEST_REASON = 36;

/** What a message says went wrong: the error that it passes on, or else its own words without its fields. */
export function errorIn(message: string): string {
  const [, quoted, block] = ERROR_FIELD.exec(message) ?? [];
  const error = tidy(
    upToReason(quoted?.replaceAll("\\n", "\n") || block || "") ||
      FAILED_EVENT.exec(message)?.[1] ||
      headlineOf(message),
  );
  const [first = "", ...output] = quoted || block ? [] : message.split("\n");
  // The exit of a container or a tool may be followed by its last output, which says why it ended.
  const said = /exit (?:code|status)/.test(first)
    ? (output.findLast((line) => MOUNTS_ERROR.test(line))?.replace("Output: ", "") ?? output.findLast(hasFaultWords))
    : undefined;
  return said === undefined ? error : tidy(said);
}

/** The same, unless some words of the message lie on a later line or in another field, which then holds the error. */
export function errorHolding(message: string, words: string): string {
  const error = errorIn(message);
  if (error !== headlineOf(message) || error.includes(tidy(words)) || words.includes('="')) return error;
  const later = message.split("\n").find((line, at) => at > 0 && line.includes(words));
  if (later !== undefined) return tidy(later);
  const plain = plainText(message);
  const at = plain.indexOf(words);
  const [from, to] = [plain.lastIndexOf('="', at), plain.indexOf('"', at + words.length)];
  if (at < 0 || from < 0 || to < 0) return error;
  const value = tidy(plain.slice(from + 2, to));
  return hasFaultWords(value) ? value : error;
}

/** A tool says what is wrong, and then gives advice or its outcome on further lines. */
function upToReason(output: string): string {
  const lines = output.split("\n");
  const end = lines.findIndex((line) => SPECIFIC.test(line) && !COMES_BEFORE_REASON.test(line.trim()));
  return end < 0 ? output : lines.slice(0, end + 1).join("\n");
}

/** A message's own words. */
export function headlineOf(message: string): string {
  const [line = ""] = message.split("\n", 1);
  return tidy(HEADLINE.exec(line)?.[1] ?? line.replace(FIELDS, ""));
}

/** The fields of a structured line that hold a plain word or two, such as what it is that is disabled or full. */
export function plainFieldsOf(message: string): string[] {
  return [...message.matchAll(PLAIN_FIELD)].map(([, key, value]) => `${key}=${value}`);
}

export function passesErrorOn(message: string): boolean {
  return /(?:^|\s)err(?:or)?=["<](?!"|nil|<nil>)|type="Warning"|reason="Failed/.test(message);
}

export function tellsOfFault(message: string): boolean {
  return passesErrorOn(message) || FAULT_WORDS.test(headlineOf(message).replace(OBJECT_NAME, ""));
}

/** It tells of a fault, or that a controller puts something off. A node's daemons wait for every pod's steps. */
export function tellsOfHindrance({ message, component }: Pick<Entry, "message" | "component">): boolean {
  return tellsOfFault(message) || (!isNodeDaemon(component) && WAIT_WORDS.test(headlineOf(message)));
}

/** Go wraps each error in its caller's words, so the reason is the last part that tells of a fault, and what follows. */
export function reasonIn(error: string): string {
  if (isProse(error)) return error.split(SENTENCE_END, 1).join();
  const parts = firstOfSeveral(error).split(/: (?![^()]{0,200}\))/);
  let start = parts.findLastIndex(hasFaultWords);
  // "exceeded quota: small-quota" is one statement.
  if (
    start > 0 &&
    !FAULT_WORDS.test(parts[start] ?? "") &&
    FAULT_WORDS.test(parts[start - 1] ?? "") &&
    (parts[start - 1]?.length ?? 0) < SHORTEST_REASON
  )
    start--;
  if (start < 0) start = parts.length - 1;
  while (start > 0 && parts.slice(start).join(": ").replace(LONG_ID, "").length < SHORTEST_REASON) start--;
  return withoutLooseQuote(parts.slice(start).join(": "));
}

/** Prose is not wrapped, and makes its point in its first sentence. */
export function isProse(error: string): boolean {
  return SENTENCE_END.test(error) && !hasFaultWords(error);
}

/** Of a list of errors, the later ones tend to follow from the first that says much. If none does, all stay. */
export function firstOfSeveral(error: string): string {
  return error.replace(SEVERAL_ERRORS, (_, before: string, list: string) => {
    const errors = list.split(NEXT_ERROR);
    return before + (errors.find((one) => !HEADING.test(one)) ?? list);
  });
}

/** An error that is quoted inside another leaves its opening or its closing quote behind. */
export function withoutLooseQuote(text: string): string {
  return (text.match(/"/g)?.length ?? 0) % 2 === 1 ? text.replace(/^"(?=\w+ )| ?"$/, "") : text;
}

export function hasFaultWords(text: string): boolean {
  const words = text.replace(OBJECT_NAME, "");
  return FAULT_WORDS.test(words) || SPECIFIC.test(words);
}

/** One that goes on to a sentence of other words says why. So does a dead socket, unless its daemon's log may say more. */
export function isVague(reason: string): boolean {
  const socket = /dial unix (\S+)/.exec(reason)?.[1];
  if (socket !== undefined) return SOCKET_OF_KNOWN_DAEMON.test(socket);
  const last = reason.split(": ").at(-1) ?? "";
  return VAGUE.test(reason) && (VAGUE.test(last) || !SENTENCE.test(last));
}

function tidy(text: string): string {
  const plain = plainText(text)
    .replace(TOOL_RESULT, (_, type: string, code: string, output: string) => ` mkfs.${type}: ${output.trim() || code}`)
    .replace(/\\+[nt]|\s+/g, " ")
    .trim();
  const unquoted = / with \w+: "/.test(plain) ? plain.replace(/"$/, "") : withoutLooseQuote(plain);
  return unquoted.replace(BOILERPLATE, "").trim();
}
