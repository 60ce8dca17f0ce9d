import { stringify } from "yaml";
import { escapeRegExp } from "es-toolkit";
import { shorten } from "../model/format";
import { SHORTEST_LITERAL } from "./literalFinder";
import { plainText } from "./plainText";
import { FORMAT_VERSION } from "./schema";

/** What a new signature file starts with. Drafts can be appended to it. */
export const EMPTY_SIGNATURE_FILE = `version: ${FORMAT_VERSION}\nsignatures:\n`;

const LONGEST_EXAMPLE = 400;
const TITLE_WORDS = 8;
const LONGEST_TITLE = 120;

/** What a name, id or path is made of. It is ASCII, since Chinese or Japanese puts no space before the next word. */
const TOKEN = String.raw`[!#-<>-~]`;
/** The parts of a message that differ from one occurrence to the next: field values, quoted names, ids and paths. */
const VARIABLE = new RegExp(
  String.raw`((?<==)"[^"\s]*"|(?<==)[^"\s]+|(?<=\s)"[^"\s]+"|(?<![!#-~])${TOKEN}*[\d/]${TOKEN}*)`,
);

/**
 * Drafts a signature that matches a message and its repeats, as an item to append to a file's `signatures` list. An id
 * that is taken would replace its holder, so the draft takes more of the message's words, and then a number.
 */
export function draftSignature(message: string, isTaken: (id: string) => boolean = () => false): string {
  const example = (plainText(message).trim().split("\n")[0] ?? "").slice(0, LONGEST_EXAMPLE).trim();
  // Splitting on a capturing group puts the fixed parts at the even positions.
  const fixedParts = example.split(VARIABLE).filter((_, index) => index % 2 === 0);
  const words =
    fixedParts
      .join(" ")
      .replace(/\w+=/g, "")
      .match(/\p{L}[\p{L}\p{M}']*/gu) ?? [];
  const isGeneral = words.some((word) => word.length >= SHORTEST_LITERAL);
  const draft = {
    ...freeName(words, isTaken),
    pattern: isGeneral
      ? fixedParts
          .map(escapeRegExp)
          .join("\\S+")
          .replace(/^\\S\+/, "")
      : escapeRegExp(example),
    role: "symptom",
    reach: "pod",
    meaning: "Say what this line means.",
    next: "Say what to check next.",
    matches: [example],
  };
  return stringify([draft], { lineWidth: 0, singleQuote: true }).replace(/^(?=.)/gm, "  ");
}

function freeName(words: string[], isTaken: (id: string) => boolean): { id: string; title: string } {
  for (let count = TITLE_WORDS; ; count++) {
    const used = words.slice(0, Math.min(count, 2 * TITLE_WORDS));
    const stem = used
      .filter((word) => /^[a-z']+$/i.test(word))
      .join("-")
      .replaceAll("'", "")
      .toLowerCase();
    const beyond = count - Math.max(used.length, TITLE_WORDS);
    const id = `${stem || "new-signature"}${beyond > 0 ? `-${beyond + 1}` : ""}`;
    if (!isTaken(id)) return { id, title: shorten(used.join(" "), LONGEST_TITLE) || "New signature" };
  }
}
