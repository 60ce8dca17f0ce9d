import type { AST } from "@eslint-community/regexpp";
import { SHORTEST_LITERAL } from "./literalFinder";

/** Log formats escape these or put them between fields, so a message may hold them where the file's bytes do not. */
const UNSTABLE_CHARACTER = /["\\<>&=\p{Cc}\p{Zl}\p{Zp}\ufffd]/u;
/** A few JSON writers escape all that is not ASCII, so it serves only where a pattern has nothing else. */
const UNSTABLE_OR_FOREIGN = /["\\<>&=]|[^ -~]/;

/** Words that routine lines are full of. They add little to a literal's power to rule lines out. */
const COMMON_WORDS = new RegExp(
  "container|pod|node|volume|sandbox|namespace|kube|status|event|image|configmap|secret|serviceaccount|controller|" +
    "lease|/api(/v1|s)?|https?://|\\.go:|ailed|rror|not found|timeout|no such file( or directory)?",
  "gi",
);

/** A longer literal is no faster to scan for and hardly rarer. */
const LONG_ENOUGH = 18;
const MOST_SPELLINGS = 16;

/** The rarest set of texts of which every match of these alternatives holds one, if there is such a set. */
export function requiredLiterals(alternatives: AST.Alternative[]): string[] | undefined {
  return literalsOfAny(alternatives, UNSTABLE_OR_FOREIGN) ?? literalsOfAny(alternatives, UNSTABLE_CHARACTER);
}

export function isGroup(element: AST.Element): element is AST.Group | AST.CapturingGroup {
  return element.type === "Group" || element.type === "CapturingGroup";
}

function literalsOfAny(alternatives: AST.Alternative[], unstable: RegExp): string[] | undefined {
  return unionOf(alternatives.map(({ elements }) => literalsOfSequence(elements, unstable)));
}

function literalsOfSequence(elements: AST.Element[], unstable: RegExp): string[] | undefined {
  const parts = partsOf(elements);
  const candidates = [
    ...parts
      .flatMap((_, start) => stretchesFrom(parts.slice(start)))
      .map((texts) => unionOf(texts.map((text) => stablePiece(text, unstable)))),
    ...elements
      .map((element) => (element.type === "Quantifier" && element.min > 0 ? element.element : element))
      .map((element) => (isGroup(element) ? literalsOfAny(element.alternatives, unstable) : undefined)),
  ];
  return rarest(candidates.filter((candidate) => candidate !== undefined));
}

/** The spellings of each part of a sequence, or nothing where they are many. Plain characters join into one part. */
function partsOf(elements: AST.Element[]): (string[] | undefined)[] {
  const parts: (string[] | undefined)[] = [];
  for (const spellings of elements.map(spellingsOf)) {
    const last = parts.at(-1);
    if (last?.length === 1 && spellings?.length === 1) parts[parts.length - 1] = product(last, spellings);
    else parts.push(spellings);
  }
  return parts;
}

function spellingsOf(element: AST.Element): string[] | undefined {
  if (element.type === "Character") return [String.fromCodePoint(element.value)];
  if (element.type === "Quantifier" && element.max === 1) {
    return unionOf([spellingsOf(element.element), element.min === 0 ? [""] : []]);
  }
  if (!isGroup(element)) return undefined;
  const spelled = element.alternatives.map(({ elements }) => {
    const parts = partsOf(elements);
    return stretchesFrom(parts)[parts.length - 1];
  });
  return unionOf(spelled);
}

/** The spellings of the first part, of the first two, and so on while they stay few. */
function stretchesFrom(parts: (string[] | undefined)[]): string[][] {
  const stretches: string[][] = [];
  for (const part of parts) {
    const texts = part && product(stretches.at(-1) ?? [""], part);
    if (!texts || texts.length > MOST_SPELLINGS) break;
    stretches.push(texts);
  }
  return stretches;
}

function stablePiece(text: string, unstable: RegExp): string[] | undefined {
  const pieces = text.split(unstable).map((piece) => piece.trim());
  return rarest(pieces.filter((piece) => piece.length >= SHORTEST_LITERAL).map((piece) => [piece]));
}

function rarest(candidates: string[][]): string[] | undefined {
  return candidates.sort((a, b) => rarity(b) - rarity(a))[0];
}

/** A set is as common as its commonest member. Each further member costs a little, and length breaks ties. */
function rarity(literals: string[]): number {
  const weakest = Math.min(...literals.map((literal) => literal.replace(COMMON_WORDS, "__").length));
  return Math.min(weakest, LONG_ENOUGH) - Math.log2(literals.length) + weakest / 1000;
}

function product(heads: string[], tails: string[]): string[] {
  return heads.flatMap((head) => tails.map((tail) => head + tail));
}

function unionOf(sets: (string[] | undefined)[]): string[] | undefined {
  return sets.every((set) => set !== undefined) ? [...new Set(sets.flat())] : undefined;
}
