import { words as wordsIn } from "es-toolkit";
import { templateOf } from "../../log/template";
import { memoize, memoizeRecent } from "../../model/memo";
import type { Clue } from "../clues/clue";
import { partsOf } from "../entities";

const WORD = /[A-Z]{3,}(?![a-z])|[A-Za-z][a-z]{2,}/g;
const FIELD_NAME = /\b[a-z][\w.-]{0,40}=/g;
const STEM_LENGTH = 7;
/** Any test's title and any error may hold these. */
const COMMON = stemsOf(
  `the and but for not are was has had have its out all any with when while that this from into after before until been
  does did can could should will able unable use used using via one new get got set run running ran try wait waiting
  want expected unexpected equal match found find fail failed failure error err timed timeout context deadline exceeded
  sig node pod container test namespace status state name create created creating start started ensure conformance
  kube kubelet kubernetes api http https tcp int string instead phase internal remote ready update spec event object
  such file directory runtime code desc rpc occurred warning normal unknown message
  support provide allow work function verify check handle specified default multiple different same only two non must`,
);

/** Fewer characters than this may recur by chance. */
const SHORTEST_QUOTE = 24;
const OWNER_TAG = /\[sig-[^\]]*\]/g;
/** A test names what a controller works on, and not its trade. */
const TRADE = /[- ](?:signer[- ])?controller$|(?<=Range)r$/;

export const withoutNames = memoizeRecent((message) => message.split("\n").map(templateOf).join(" "));

/** The failure passes on this line's reason, so the line is the other end of the call that failed. */
export function isQuotedIn(clue: Clue, words: string): boolean {
  const reason = clue.origin === "log" ? maskedReason(clue) : "";
  return reason.length >= SHORTEST_QUOTE && withoutNames(words).includes(reason);
}

/** A message may name an object in any words, and only a name that is no plain word stands out among them. */
export function isNamedIn({ entities }: Clue, words: string): boolean {
  return entities.some((entity) => {
    if (entity.kind !== "object") return false;
    const { namespace, name } = partsOf(entity);
    return namespace === "" && /[.-]/.test(name) && namesIn(words).includes(name);
  });
}

/** The kernel knows its victim by the name of its command, which the message of a failed command has too. */
export function isProcessIn({ fields: { process } }: Clue, words: string): boolean {
  return process !== undefined && namesIn(words).includes(process);
}

const namesIn = memoizeRecent((words) => words.split(/[^\w.-]+/));

/** Whether a test's title or message has the name of a gate, a plugin or a controller. */
export function namesFeature(text: string, name: string): boolean {
  const words = wordsIn(name.replace(TRADE, "").replace(/^service-lb$/, "load-balancer"));
  const phrase = new RegExp(String.raw`\b${words.join(String.raw`\W?`)}s?\b`, "i");
  return words.length > 0 && phrase.test(text.replace(OWNER_TAG, ""));
}

/** Whether one line passes on the other's reason. */
export function quotes(clue: Clue, other: Clue): boolean {
  return other.reason !== null && clue.template.includes(maskedReason(other));
}

const maskedReason = memoize(({ reason }: Clue): string => templateOf(reason ?? ""));

/** What a failure is about, by the words of its test's title and of its message. */
export function topicOf(words: string): Set<string> {
  return new Set([...stemsOf(words)].filter((stem) => !COMMON.has(stem)));
}

/** A line about Jobs bears on a test of Jobs more than one about networks does, though neither names anything of it. */
export function isOnTopic(clue: Clue, topic: ReadonlySet<string>): boolean {
  return topic.size > 0 && stemsOfClue(clue).some((stem) => topic.has(stem));
}

const stemsOfClue = memoize(({ template }: Clue) => [...stemsOf(template)]);

function stemsOf(text: string): Set<string> {
  const words = text.replace(FIELD_NAME, " ").match(WORD) ?? [];
  return new Set(words.map((word) => word.toLowerCase().replace(/s$/, "").slice(0, STEM_LENGTH)));
}
