/** An error that was last seen this shortly before a test began may still have held. */
export const AFTERMATH_MS = 20_000;

/**
 * How surely a clue bears on a failure, from 0 to 1, by what ties them. A clue of the pod that the failure names has 1.
 */
export const BOND_WEIGHT = {
  prowsPod: { known: 0.9, unknown: 0.5 },
  namedByFailure: 0.9,
  mentionedByTest: 0.6,
  testsNamespace: { withoutPods: 0.85, withPods: 0.5 },
  ownOutput: { fitting: 0.85, justBeforeEnd: 0.6 },
  podsNode: { fitting: 0.8, known: 0.65, unknown: 0.5 },
  sameCondition: { cluster: 0.75, node: 0.55 },
  sameTime: { cluster: 0.45, node: 0.35, pod: 0.25 },
};

/** What is left of that weight where something speaks against the clue. */
export const SHARE = {
  /** It also happens to other pods, at other times or in a passing run. */
  background: { ofSubject: 0.7, other: 0.3 },
  /** No signature knows it. An object's status is then a state, such as "not ready", and no event. */
  unknown: { log: 0.7, event: 0.5, status: 0 },
  tooLateForWait: 0.4,
  longBeforeTest: 0.6,
  duringTeardown: 0.125,
  podsStartedAnyway: 0.25,
  /** A fault that the pod got over counts by how much of the test's time it used up. */
  overcome: { least: 0.1, byTimeLost: 1.5 },
};
