import { escapeRegExp } from "es-toolkit";

/** In a shorter word, one wrong letter makes it any other word. */
const SHORTEST_WITH_SWAP = 4;
const SHORTEST_WITH_ANY_TYPO = 5;
/** Anything longer was pasted. */
const LONGEST_WITH_TYPO = 60;

export interface TypedWord {
  text: string;
  /** How a text spells it: as typed, or else with one letter wrong, missing, extra or swapped with the next. */
  spellingIn(text: string): string | undefined;
}

export function typedWord(word: string): TypedWord {
  if (word.length < SHORTEST_WITH_SWAP || word.length > LONGEST_WITH_TYPO)
    return { text: word, spellingIn: (text) => (text.includes(word) ? word : undefined) };
  const patterns = correctionsOf(word).map((sources) => new RegExp(sources.join("|")));
  // One typo leaves one side of the middle letter whole, which rules most texts out at little cost.
  const middle = word.length >> 1;
  const [head, tail] = [word.slice(0, middle), word.slice(middle + 1)];
  return {
    text: word,
    spellingIn(text) {
      if (text.includes(word)) return word;
      if (!text.includes(head) && !text.includes(tail)) return undefined;
      for (const pattern of patterns) {
        const [spelling] = pattern.exec(text) ?? [];
        if (spelling) return spelling;
      }
      return undefined;
    },
  };
}

/** Patterns for what may have been meant, the likeliest kind of typo first. Two words may also have been run together. */
function correctionsOf(word: string): string[][] {
  const letters = word.split("").map(escapeRegExp);
  const edits = (removed: number, insert: (at: number) => string, from = 0): string[] =>
    letters
      .map((_, at) => letters.toSpliced(at, removed, insert(at)).join(""))
      .slice(from, letters.length + 1 - Math.max(1, removed));
  const swapped = edits(2, (at) => `${letters[at + 1]}${letters[at]}`);
  if (word.length < SHORTEST_WITH_ANY_TYPO) return [swapped];
  return [swapped, edits(0, () => ".", 1), edits(1, () => "\\S"), edits(1, () => "")];
}
