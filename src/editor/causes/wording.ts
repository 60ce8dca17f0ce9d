import type { Cause } from "../../model/answers";
import { keyOfPlace } from "../../model/places";
import type { Owner } from "../../model/signature";

export const OWNERS: Record<Owner, string> = {
  infrastructure: "the infrastructure",
  product: "the product",
  test: "the test",
  change: "the pull request under test",
};

/** One root may be the sure cause of one failure, and only a lead for another. */
export function keyOfCause(cause: Cause): string {
  return `${cause.confidence} ${keyOfRoot(cause)}`;
}

/** It stays the same when the ranking's order or confidence does not. */
export function keyOfRoot({ title, evidence: [root] }: Cause): string {
  return root ? keyOfPlace(root) : title;
}
