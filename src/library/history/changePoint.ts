/** The log of how much likelier two rates must make the results than one. A steady flake seldom reaches it. */
const CONVINCING_GAIN = 6;
const TOO_MANY_PASSES = 0.01;
const FEWEST_BAD_RUNS = 3;

/**
 * The index at which results, oldest first and true for a bad run, most probably went from one failure rate to a higher
 * one. Returns null when one steady rate explains them about as well.
 */
export function changePoint(bad: readonly boolean[]): number | null {
  const first = bad.indexOf(true);
  if (first > 0 && !bad.includes(false, first)) return first;

  let best = { index: 0, gain: 0 };
  for (let index = 1; index < bad.length; index++) {
    if (!bad[index] || bad[index - 1]) continue;
    const [before, since] = [bad.slice(0, index), bad.slice(index)];
    const gain = logLikelihood(before) + logLikelihood(since) - logLikelihood(bad);
    if (share(since) > share(before) && gain > best.gain) best = { index, gain };
  }
  if (best.gain >= CONVINCING_GAIN) return best.index;

  // A short history cannot reach that gain, but may begin with more passes than its later rate makes credible.
  const since = bad.slice(first);
  return first > 0 && count(since) >= FEWEST_BAD_RUNS && (1 - share(since)) ** first < TOO_MANY_PASSES ? first : null;
}

export function share(bad: readonly boolean[]): number {
  return count(bad) / bad.length;
}

function count(bad: readonly boolean[]): number {
  return bad.filter(Boolean).length;
}

function logLikelihood(bad: readonly boolean[]): number {
  const term = (runs: number): number => (runs === 0 ? 0 : runs * Math.log(runs / bad.length));
  return term(count(bad)) + term(bad.length - count(bad));
}
