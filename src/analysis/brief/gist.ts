import { escapeRegExp } from "es-toolkit";
import { requestIn, requestSentence } from "../../log/requests";

const HEAD_LENGTH = 150;
const TAIL_LENGTH = 110;
const LONG_ID = /\b([\da-f]{12})[\da-f]{52}\b/g;
/** Fields that say nothing new to someone who knows what is being traced. */
const IDLE_FIELDS = / (?:podUID|UID|logger|apiVersion|fieldPath|kind|source)="[^"]*"/g;
const EVENT = /^"Event occurred".*? reason="(\w+)" message=["<]\s*(.*?)[">]?$/s;
const EVENT_IN_DUMP = /^At .{20,40} - event for \S+: \{[^}]*\} /;
const SANDBOX_METADATA = /&PodSandboxMetadata\{[^}]*?(Attempt:\d+),?\}/g;

/** What an API request did, as a sentence. Null for any other entry. */
export function sentenceOf(message: string): string | null {
  const request = /^(?:audit |"HTTP" |[A-Z]+ \/)/.test(message) ? requestIn(message) : null;
  return request && requestSentence(request);
}

/** An entry's message on one short line. Fields that hold only one of the `known` names are left out. */
export function gistOf(message: string, known: readonly string[] = []): string {
  const named = known.length > 0 && new RegExp(` \\w+=\\[?"(?:${known.map(escapeRegExp).join("|")})"\\]?`, "g");
  const whole = (sentenceOf(message) ?? message.slice(0, 8000))
    .replace(EVENT, "$1: $2")
    .replace(EVENT_IN_DUMP, "")
    .replace(/\\+"/g, '"')
    .replace(SANDBOX_METADATA, "the pod ($1)")
    .replace(IDLE_FIELDS, "")
    .replace(LONG_ID, "$1");
  return cutInMiddle((named ? whole.replace(named, "") : whole).replace(/\s+/g, " ").trim());
}

/** Go wraps an error in its callers' words, so the reason is at the end. */
function cutInMiddle(text: string): string {
  if (text.length <= HEAD_LENGTH + TAIL_LENGTH) return text;
  return `${text.slice(0, HEAD_LENGTH)}…${text.slice(1 - TAIL_LENGTH)}`;
}
