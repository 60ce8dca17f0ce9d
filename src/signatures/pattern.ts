import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { SHORTEST_LITERAL } from "./literalFinder";
import { isGroup, requiredLiterals } from "./literals";
import type { PatternAnalysis } from "./prepared";

/** Finds the text that every match of a pattern must hold, or says why the pattern cannot be used. */
export function analysePattern(source: string, givenLiterals: string[] = []): PatternAnalysis | { problem: string } {
  const pattern = parsePattern(source);
  if ("problem" in pattern) return pattern;
  const literals = givenLiterals.length > 0 ? givenLiterals : requiredLiterals(pattern.alternatives);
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

function specificityOfAny(alternatives: AST.Alternative[]): number {
  return Math.min(...alternatives.map(({ elements }) => elements.reduce((sum, next) => sum + specificityOf(next), 0)));
}

function specificityOf(element: AST.Element): number {
  if (element.type === "Character") return 1;
  if (element.type === "Quantifier") return element.min * specificityOf(element.element);
  return isGroup(element) ? specificityOfAny(element.alternatives) : 0;
}

function isUnbounded(element: AST.Element): boolean {
  return element.type === "Quantifier" && element.max === Infinity;
}
