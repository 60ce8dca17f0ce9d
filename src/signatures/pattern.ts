import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { SHORTEST_LITERAL } from "./literalFinder";
import type { PatternAnalysis } from "./prepared";

/** Log formats escape these or put them between fields, so a message may hold them where the file's bytes do not. */
const UNSTABLE_CHARACTERS = /["\\<>&=]|[^ -~]/;

/** Words that routine lines are full of. They add little to a literal's power to rule lines out. */
const COMMON_WORDS = /containers?|pods?|nodes?|volumes?|sandbox|namespaces?|kubelet|status|event|\/api\/v1|kubernetes/gi;

/** Finds the text that every match of a pattern must hold, or says why the pattern cannot be used. */
export function analysePattern(source: string): PatternAnalysis | { problem: string } {
  const pattern = parsePattern(source);
  if ("problem" in pattern) return pattern;
  const literals = literalsOfAny(pattern.alternatives);
  if (!literals) {
    return {
      problem:
        `every match must hold a fixed text of at least ${SHORTEST_LITERAL} characters, ` +
        "or every line of every log would have to be tried. Spell out more of the message.",
    };
  }
  return { literals, specificity: specificityOfAny(pattern.alternatives) };
}

/** Says why a regular expression cannot be run, if it cannot. */
export function problemOfPattern(source: string): string | undefined {
  const pattern = parsePattern(source);
  return "problem" in pattern ? pattern.problem : undefined;
}

function parsePattern(source: string): AST.Pattern | { problem: string } {
  let pattern: AST.Pattern;
  try {
    // The oldest supported Node reads ES2024, and a file must mean the same on every version.
    pattern = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source);
  } catch (error) {
    const advice = source.includes("(?i") ? " Patterns are case-sensitive: write [Ee]rror for both spellings." : "";
    return { problem: `${error instanceof Error ? error.message : String(error)}.${advice}` };
  }
  const runaway = findNestedRepetition(pattern);
  return runaway ? { problem: `${runaway} repeats a repetition, which can take exponential time.` } : pattern;
}

/** Finds the likes of `(a+)+` and `(\w+\s?)*`, where nothing marks the end of one round. Subtler ones are timed out. */
function findNestedRepetition(pattern: AST.Pattern): string | undefined {
  let found: string | undefined;
  visitRegExpAST(pattern, {
    onQuantifierEnter({ max, element, raw }) {
      if (max !== Infinity || !isGroup(element)) return;
      const isAmbiguous = element.alternatives.some(({ elements }) => {
        const required = elements.filter((inner) => inner.type !== "Quantifier" || inner.min > 0);
        return required.length <= 1 && (required.length === 1 ? required : elements).some(isUnbounded);
      });
      if (isAmbiguous) found ??= raw;
    },
  });
  return found;
}

function literalsOfAny(alternatives: AST.Alternative[]): string[] | undefined {
  const choices = alternatives.map(({ elements }) => literalsOfSequence(elements));
  return choices.every((choice) => choice !== undefined) ? [...new Set(choices.flat())] : undefined;
}

function literalsOfSequence(elements: AST.Element[]): string[] | undefined {
  const candidates: string[][] = [];
  let text = "";
  for (const element of elements) {
    text += element.type === "Character" ? String.fromCodePoint(element.value) : "\n";
    const inner = element.type === "Quantifier" && element.min > 0 ? element.element : element;
    const nested = isGroup(inner) ? literalsOfAny(inner.alternatives) : undefined;
    if (nested) candidates.push(nested);
  }
  const runs = text.split(UNSTABLE_CHARACTERS).map((run) => run.trim().length < SHORTEST_LITERAL ? run : run.trim());
  candidates.push(...runs.filter((run) => run.length >= SHORTEST_LITERAL).map((run) => [run]));
  return candidates.sort((a, b) => rarity(b) - rarity(a))[0];
}

/** A set is as common as its commonest member, and each further member costs a little scanning. */
function rarity(literals: string[]): number {
  return Math.min(...literals.map((literal) => literal.replace(COMMON_WORDS, "_").length)) - literals.length / 2;
}

function specificityOfAny(alternatives: AST.Alternative[]): number {
  return Math.min(...alternatives.map(({ elements }) => elements.reduce((sum, next) => sum + specificityOf(next), 0)));
}

function specificityOf(element: AST.Element): number {
  if (element.type === "Character") return 1;
  if (element.type === "Quantifier") return element.min * specificityOf(element.element);
  return isGroup(element) ? specificityOfAny(element.alternatives) : 0;
}

function isGroup(element: AST.Element): element is AST.Group | AST.CapturingGroup {
  return element.type === "Group" || element.type === "CapturingGroup";
}

function isUnbounded(element: AST.Element): boolean {
  return element.type === "Quantifier" && element.max === Infinity;
}
