import { SPECIFIC } from "../../failures/words/weight";
import { fillIn, oneLine } from "../wording";

export const MAX_TITLE_LENGTH = 100;
/** The limits that are tried on each name in turn, until the title fits. */
const FIELD_LENGTHS = [80, 70, 60, 52, 44, 38, 32, 28, 24, 20, 16];
const SUBJECT = /^\[\{(component|process|unit)\} \]/;

/** Fills a signature's `finding`. Long names give way, so that the words around them survive. */
export function fillFinding(template: string, fields: Readonly<Record<string, string | null | undefined>>): string {
  const sentence = template.replace(SUBJECT, (subject, name: string) => (fields[name] ? subject : "A program "));
  const filled = FIELD_LENGTHS.map((length) => fillIn(sentence, fields, (name) => shortName(name, length)));
  return oneLine(filled.find((title) => title.length <= MAX_TITLE_LENGTH) ?? filled.at(-1) ?? "", MAX_TITLE_LENGTH);
}

/** A `finding` without its optional words on the node. */
export function withoutNode(template: string): string {
  return template.replace(/\[[^[\]]*\{node\}\]/, "");
}

/** Tests that meet one fault meet it at addresses of their own. A port or a status tells faults apart. */
export function withoutAddresses(title: string): string {
  return title.replace(/\b(?:\d{1,3}\.){3}\d{1,3}\b/g, "");
}

/** The job or a test may be what a finding is about. It only passes on the word of any other component. */
export function asSubject(template: string, name: string): string | null {
  return /^\[?\{component\}/.test(template) ? name : null;
}

/** Generated names differ at their ends. */
function shortName(name: string, length: number): string {
  const kept = Math.floor(length / 2);
  return name.length <= length
    ? oneLine(name, length)
    : oneLine(`${name.slice(0, length - kept - 1)}…${name.slice(-kept)}`, length);
}

/** An assertion's description that only quotes what its comparison goes on to show. */
const RESTATING_LEAD = /^[^"]{1,80}"([^"]+)"[^"]{0,80}: (?=Expected .*\1)/;
/** The words with which both the value and the wanted one begin, and the fields in which two structs end. */
const SHARED_OPENING = /^(Expected (.{10,80} ).*? to [a-z ]{1,30}? )\2/;
const SHARED_ENDING = /( .{10,80}\})( to [a-z ]{1,30}? .*)\1$/;
/** A list or a struct that holds an error needs the comparison around it. */
const VALUE = /^Expected ([^[{].*?) to (?:contain substring|equal|match regular expression) /;

/**
 * A failed comparison without what it says twice, so that a title has room for how the values differ. An error in place
 * of the value says more than what was wanted.
 */
export function toldOnce(reason: string): string {
  const comparison = reason.replace(RESTATING_LEAD, "");
  if (comparison.length <= MAX_TITLE_LENGTH) return comparison;
  const [, value = ""] = VALUE.exec(comparison) ?? [];
  const isError = SPECIFIC.test(value) && !SPECIFIC.test(comparison.replace(value, ""));
  return isError ? value : comparison.replace(SHARED_OPENING, "$1… ").replace(SHARED_ENDING, " …$2 …");
}
