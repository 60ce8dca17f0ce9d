import type { Signature, SignatureMatch } from "../model/signature";
import type { PreparedSignature } from "./prepared";

/** A set of signatures, ready to match. */
export interface Catalogue {
  readonly signatures: readonly PreparedSignature[];
  /** Changes whenever matching could give another answer. */
  readonly fingerprint: string;
  /** Case-sensitive literals for a byte scan: every entry that can match holds at least one of them. */
  readonly literals: readonly string[];
  /** False once a signature was stopped as a runaway, after which matches may be missing. */
  readonly intact: boolean;
  get(id: string): Signature | undefined;
  /** The most specific signature that fits an entry's message. */
  match(message: string, component: string | null): SignatureMatch | undefined;
}
