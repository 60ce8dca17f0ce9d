import type { Role } from "../model/signature";
import type { PreparedSignature } from "./prepared";

/** One pattern's match in a message. */
export interface Hit {
  signature: PreparedSignature;
  specificity: number;
  start: number;
  end: number;
  fields: Record<string, string>;
}

const ROLE_RANK: Record<Role, number> = { cause: 3, symptom: 2, context: 1, noise: 0 };

/**
 * Picks the hit that says most about a message. A match that spells out another and more is a special case of it, and
 * wins. Matches on different parts are links of one wrapped error, where the cause matters most and noise least.
 */
export function winnerOf(hits: Hit[]): Hit | undefined {
  // Noise may lose to trouble elsewhere, and still shows that its own words are not the fault which they resemble.
  const standing = hits.filter((hit) => !hits.some((other) => isBuiltInNoise(other) && overrules(other, hit)));
  const eligible = standing.filter((hit) => !standing.some((other) => discredits(other, hit)));
  const leaders = eligible.filter((hit) => !eligible.some((other) => byStanding(other, hit) < 0));
  return leaders.filter((hit) => !leaders.some((other) => refines(other, hit))).sort(byWeight)[0];
}

/** Calling a real error harmless is the worst mistake, so built-in noise loses to trouble elsewhere in the message. */
function discredits(trouble: Hit, noise: Hit): boolean {
  return isBuiltInNoise(noise) && !overlap(trouble, noise) && ROLE_RANK[trouble.signature.role] >= ROLE_RANK.symptom;
}

function isBuiltInNoise({ signature }: Hit): boolean {
  return signature.role === "noise" && signature.origin === undefined;
}

function overrules(noise: Hit, hit: Hit): boolean {
  if (hit.signature.origin !== undefined) return false;
  const standing = byStanding(noise, hit);
  return standing === 0 ? refines(noise, hit) : standing < 0 && overlap(noise, hit);
}

function overlap(a: Hit, b: Hit): boolean {
  return a.start < b.end && b.start < a.end;
}

function byStanding({ signature: a }: Hit, { signature: b }: Hit): number {
  return b.priority - a.priority || Number(b.origin !== undefined) - Number(a.origin !== undefined);
}

function refines(special: Hit, general: Hit): boolean {
  return special.start <= general.start && special.end >= general.end && special.specificity > general.specificity;
}

function byWeight(a: Hit, b: Hit): number {
  return (
    ROLE_RANK[b.signature.role] - ROLE_RANK[a.signature.role] ||
    b.specificity - a.specificity ||
    (a.signature.id < b.signature.id ? -1 : 1)
  );
}
