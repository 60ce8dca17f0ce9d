import type { Cause } from "../../model/answers";
import { keyOfPlace } from "../../model/places";
import type { Owner } from "../../model/signature";

export const OWNERS: Record<Owner, string> = {
  infrastructure: "the infrastructure",
  product: "the product",
  test: "the test",
  change: "the pull request under test",
};

/** Names a cause by its root, which stays the same when the ranking's order does not. */
export function keyOfCause({ title, evidence: [root] }: Cause): string {
  return root ? keyOfPlace(root) : title;
}
