import { IPV4, IPV6 } from "./names/addresses";
import { DATE_TIME, MONTH, TIME } from "./stamps";

const EXAMINED_LENGTH = 4000;
const HEAD_LENGTH = 240;
const TAIL_LENGTH = 160;
const SUBJECT = "[Pp]ods?|[Nn]odes?|[Nn]amespaces?|[Nn]ame|object|key|job|host|[Ll]ease|[Cc]ontainer|volume";
const QUOTED_NAME = String.raw`["'][a-z0-9][\w./:-]*["']`;
const BEFORE_NAME = String.raw`Name:|Namespace:|pod=|container=|system:node:|\{kubelet |[Pp]od (?=[\w.-]+/)`;

/** Applied in order. The earlier ones take what the later ones would cut into pieces. */
const MASKS: [RegExp, string][] = [
  [/(?<!\\)\\+"/g, '"'],
  [new RegExp(String.raw`${DATE_TIME}(?: m=[+-][\d.]+)?|(?:${MONTH} +\d\d? )?${TIME}`, "g"), "*"],
  [new RegExp(String.raw`(?:${IPV4}|\[${IPV6}\]|${IPV6})(?::\d+)?`, "g"), "*"],
  [/(:\/\/|\/(?:namespaces|pods|nodes|leases)\/)[\w.-]+(?::\d+)?|(\?)\w+=[^\s"]*/g, "$1$2*"],
  [new RegExp(`((?:${SUBJECT})(?:Name)?"?[=: ] ?)${QUOTED_NAME}(?:/${QUOTED_NAME})?`, "g"), '$1"*"'],
  [/((?:pods|volumes)=)\[[^[\]]*\]/g, "$1[*]"],
  [new RegExp(String.raw`(${BEFORE_NAME})[a-z0-9][\w./-]*`, "g"), "$1*"],
  [/\b([Pp]od|[Nn]ode|[Nn]amespace) [a-z]+-[a-z0-9.-]*[a-z0-9]/g, "$1 *"],
  [/"[a-z0-9.-]+_[a-z0-9-]+(?=\()/g, '"*'],
  [/(Successfully assigned )\S+ to \S+/g, "$1* to *"],
];
const WORD = /[\wµ][\wµ.-]*/g;
/** A digit, or the vowelless suffix that Kubernetes gives a generated name. */
const VARIES = /\d|-[bcdfghj-np-tv-xz]{5}(?![a-z])/;
const FIXED_WORD = /^(?:x509|e2e|k8s\.io|v\d(?:(?:alpha|beta)\d)?(?:\.[A-Z][A-Za-z]+)?|http2|[Ii][Pp]v[46]|ip6tables)$/;
const MASK_RUN = /\*(?:[ ,/:_-]{0,2}\*)+/g;

/**
 * A message without its names, ids, numbers and times, so that repeats compare equal, also between clusters. A long one
 * keeps its end too, where Go's wrapped errors put the reason.
 */
export function templateOf(message: string): string {
  const template = MASKS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), opening(message))
    .replace(WORD, (word) => (VARIES.test(word) && !FIXED_WORD.test(word) ? "*" : word))
    .replace(/\s+/g, " ")
    .replace(MASK_RUN, "*")
    .trim();
  if (template.length <= HEAD_LENGTH + TAIL_LENGTH) return template;
  // Where a message was cut, what is left of its end depends on the lengths of the names before it.
  const isCut = message.length > EXAMINED_LENGTH && !message.slice(0, EXAMINED_LENGTH).includes("\n");
  return `${template.slice(0, HEAD_LENGTH)}…${isCut ? "" : template.slice(-TAIL_LENGTH)}`;
}

/** The first line, and the second too where the first only announces it. Stacks and dumps vary from run to run. */
function opening(message: string): string {
  const [first = "", second = ""] = message.slice(0, EXAMINED_LENGTH).split("\n", 2);
  return /(?:=<|: ?)$/.test(first) ? `${first} ${second}` : first;
}
