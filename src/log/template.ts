import { IPV4, IPV6 } from "./names/addresses";
import { DATE_TIME, MONTH, TIME } from "./stamps";

const EXAMINED_LENGTH = 2000;
const TEMPLATE_LENGTH = 400;
const SUBJECT = "[Pp]ods?|[Nn]odes?|[Nn]amespaces?|[Nn]ame|object|key|job|host|[Ll]ease|[Cc]ontainer|volume";
const QUOTED_NAME = String.raw`"[a-z0-9][\w./:-]*"`;

/** Applied in order. The earlier ones take what the later ones would cut into pieces. */
const MASKS: [RegExp, string][] = [
  [/(?<!\\)\\+"/g, '"'],
  [new RegExp(String.raw`${DATE_TIME}(?: m=[+-][\d.]+)?|(?:${MONTH} +\d\d? )?${TIME}`, "g"), "*"],
  [new RegExp(String.raw`(?:${IPV4}|\[${IPV6}\]|${IPV6})(?::\d+)?`, "g"), "*"],
  [/(?<=\/\/)[\w.-]+(?::\d+)?|(?<=\/(?:namespaces|pods|nodes|leases)\/)[\w.-]+|(?<=\w\?)\w+=[^\s"]*/g, "*"],
  [new RegExp(`((?:${SUBJECT})(?:Name)?"?[=: ] ?)${QUOTED_NAME}(?:/${QUOTED_NAME})?`, "g"), '$1"*"'],
  [/\b(pods=)\[[^\]]*\]/g, "$1[*]"],
  [/\b(Name:|Namespace:|pod=|container=|system:node:|[Pp]od (?=[\w.-]+\/))[a-z0-9][\w./-]*/g, "$1*"],
  [/\b([Pp]od|[Nn]ode|[Nn]amespace) [a-z]+-[a-z0-9.-]*[a-z0-9]/g, "$1 *"],
];
const WORD = /[\wµ][\wµ.-]*/g;
/** A digit, or the vowelless suffix that Kubernetes gives a generated name. */
const VARIES = /\d|-[bcdfghj-np-tv-xz]{5}(?![a-z])/;
const FIXED_WORD = /^(?:x509|[a-z]?[a-z]\d[sd]|v\d(?:(?:alpha|beta)\d)?|http2|[Ii][Pp]v[46]|ip6tables|sha256|ext4)$/;
const MASK_RUN = /\*(?:[ ,/:_-]{0,2}\*)+/g;

/** A message without its names, ids, numbers and times, so that repeats compare equal, also between clusters. */
export function templateOf(message: string): string {
  const masked = MASKS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), opening(message));
  return masked
    .replace(WORD, (word) => (VARIES.test(word) && !FIXED_WORD.test(word) ? "*" : word))
    .replace(/\s+/g, " ")
    .replace(MASK_RUN, "*")
    .trim()
    .slice(0, TEMPLATE_LENGTH);
}

/** The first line, and the second too where the first only announces it. Stacks and dumps vary from run to run. */
function opening(message: string): string {
  const [first = "", second = ""] = message.slice(0, EXAMINED_LENGTH).split("\n", 2);
  return /(?:=<|: ?)$/.test(first) ? `${first} ${second}` : first;
}
