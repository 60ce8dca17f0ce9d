import { stringify } from "yaml";
import { escapeRegExp } from "../model/format";
import { SHORTEST_LITERAL } from "./literalFinder";
import { plainText } from "./plainText";
import { FORMAT_VERSION } from "./schema";

/** What a new signature file starts with. Drafts can be appended to it. */
export const EMPTY_SIGNATURE_FILE = `version: ${FORMAT_VERSION}\nsignatures:\n`;

const LONGEST_EXAMPLE = 400;
const TITLE_WORDS = 8;

/** The parts of a message that differ from one occurrence to the next: field values, quoted names, ids and paths. */
const VARIABLE = /((?<==)"[^"\s]*"|(?<==)[^"\s]+|(?<=\s)"[^"\s]+"|(?<![^\s"])[^\s"=]*[\d/][^\s"=]*)/;

/** Drafts a signature that matches a message and its repeats, as an item to append to a file's `signatures` list. */
export function draftSignature(message: string): string {
  const example = (plainText(message).trim().split("\n")[0] ?? "").slice(0, LONGEST_EXAMPLE).trim();
  // Splitting on a capturing group puts the fixed parts at the even positions.
  const fixedParts = example.split(VARIABLE).filter((_, index) => index % 2 === 0);
  const words =
    fixedParts
      .join(" ")
      .replace(/\w+=/g, "")
      .match(/[A-Za-z][A-Za-z']*/g)
      ?.slice(0, TITLE_WORDS) ?? [];
  const isGeneral = words.some((word) => word.length >= SHORTEST_LITERAL);
  const draft = {
    id: words.join("-").replaceAll("'", "").toLowerCase() || "new-signature",
    title: words.join(" ") || "New signature",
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
