import type { SignatureFile } from "./file";
import type { PreparedSignature } from "./prepared";

/** Lays a team's files over the built-in signatures. A later definition of an id replaces an earlier one. */
export function overlay(builtIn: readonly PreparedSignature[], files: readonly SignatureFile[]): PreparedSignature[] {
  const byId = new Map(builtIn.map((signature) => [signature.id, signature]));
  for (const { file, signatures } of files) {
    for (const { signature, line } of signatures) byId.set(signature.id, { ...signature, origin: { file, line } });
  }
  for (const { id } of files.flatMap(({ mutes }) => mutes)) byId.delete(id);
  return [...byId.values()];
}
