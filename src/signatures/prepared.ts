import type { Signature } from "../model/signature";

/**
 * A signature with all that is worked out when its file is read. It is plain data, so workers and JSON can carry it.
 */
export interface PreparedSignature extends Signature {
  /** One for each of `patterns`. */
  analyses: PatternAnalysis[];
  /** Where a team's own signature is defined. A built-in one has none. */
  origin?: Origin;
}

export interface PatternAnalysis {
  /** Every match holds at least one of these, spelled the same however the line is quoted or escaped. */
  literals: string[];
  /** How many characters of any match the pattern spells out. */
  specificity: number;
}

export interface Origin {
  file: string;
  line: number;
}
