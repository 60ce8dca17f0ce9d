/** One pattern for several alternatives, with the flags of the first. Their groups are numbered straight through. */
export function anyOf(...alternatives: [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join("|"), alternatives[0].flags);
}
