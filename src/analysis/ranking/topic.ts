import { templateOf } from "../../log/template";
import type { Clue } from "../clues/clue";
import { memoizeRecent } from "../memo";

const WORD = /[A-Z]{3,}(?![a-z])|[A-Z]?[a-z]{2,}/g;
const FIELD_NAME = /[\w.-]+=/g;
const STEM_LENGTH = 7;
/** Any test's title and any error may hold these. */
const COMMON = stemsOf(
  `the and but for not are was has had have its out all any with when while that this from into after before until been
  does did can could should will able unable use used using via one new get got set run running ran try wait waiting
  want expected unexpected equal match found find fail failed failure error err timed timeout context deadline exceeded
  sig node pod container test namespace status state name create created creating start started ensure conformance
  kube kubelet kubernetes api http https tcp int string instead phase internal remote ready update spec event object`,
);

/** What a failure is about, by the words of its test's title and of its message. */
export function topicOf(words: string): Set<string> {
  return new Set([...stemsOf(words.split("\n").map(templateOf).join(" "))].filter((stem) => !COMMON.has(stem)));
}

/** A line about Jobs bears on a test of Jobs more than one about networks does, though neither names anything of it. */
export function isOnTopic({ template }: Clue, topic: ReadonlySet<string>): boolean {
  return topic.size > 0 && stemsOfTemplate(template).some((stem) => topic.has(stem));
}

const stemsOfTemplate = memoizeRecent((template) => [...stemsOf(template.replace(FIELD_NAME, " "))]);

function stemsOf(text: string): Set<string> {
  return new Set(text.match(WORD)?.map((word) => word.toLowerCase().replace(/s$/, "").slice(0, STEM_LENGTH)));
}
