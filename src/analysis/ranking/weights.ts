/**
 * Every weight of the ranking. A clue scores its tie to the failure, or to the line asked about, or the tie of what
 * it leads to, times each discount that applies. `npm run score -- weights` removes each of them in turn.
 */
export const WEIGHTS = {
  /** How a clue is tied to the failure. */
  tie: {
    named: 1,
    own: 0.8,
    needed: 0.65,
    bystander: 0.5,
    sameTime: 0.3,
  },
  /** What speaks against a clue. */
  discount: {
    /** It is not new, or it also hits pods that ran. */
    usual: 0.2,
    /** It was over before it could matter, or came too late to. */
    mistimed: 0.2,
    /** No signature knows it, and it is logged once or at info level. This counts twice if it holds no error either. */
    quiet: 0.7,
    /** It says that something failed, but not why. */
    vague: 0.6,
  },
  /** What speaks for a root. */
  bonus: {
    knownFault: 1.2,
  },
};

export type TieName = keyof typeof WEIGHTS.tie;

/** Below this, a root is not worth a reader's time. */
export const LEAST_SCORE = 0.25;
