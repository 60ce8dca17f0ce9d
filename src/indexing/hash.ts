import { createHash } from "node:crypto";

/** FNV-1a, for look-ups in which a collision only costs time. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** A name that is safe for a file, and differs whenever the content does. */
export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 24);
}

/** As many bits as a number holds, for telling millions of messages apart. */
export function longHash(text: string): number {
  let high = 0;
  for (let at = 0; at < text.length; at++) high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  return (high >>> 12) * 2 ** 32 + quickHash(text);
}
