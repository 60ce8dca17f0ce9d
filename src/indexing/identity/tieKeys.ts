import type { Tie } from "../../model/identity";
import { partitionPoint } from "../collections";
import type { SeenTie } from "../facts";
import { quickHash } from "../hash";

/** The names and ids by which one tie leads to others of the same pod, or of another holder of its name. */
export function linkingKeys({ name, uid, sandbox, container }: Tie): string[] {
  return [name, uid, sandbox, container].filter((key) => key !== undefined);
}

/** Everything by which a tie can be looked up. */
export function lookupKeys(tie: Tie): string[] {
  return [...linkingKeys(tie), ...[tie.namespace, tie.address, tie.node].filter((key) => key !== undefined)];
}

export function packTieKeys(ties: readonly SeenTie[]): string {
  const keys = new Set<string>();
  for (const { tie } of ties) for (const key of lookupKeys(tie)) keys.add(key);
  return Buffer.from(Uint32Array.from(keys, quickHash).sort().buffer).toString("base64");
}

/** Tells whether a part may have a tie with a key, without reading its ties. */
export class TieKeys {
  readonly #hashes: Uint32Array;

  constructor(packed: string) {
    this.#hashes = new Uint32Array(Uint8Array.from(Buffer.from(packed, "base64")).buffer);
  }

  mayHold(hash: number): boolean {
    const hashes = this.#hashes;
    return hashes[partitionPoint(hashes.length, (index) => (hashes[index] ?? 0) < hash)] === hash;
  }
}
