import { partitionPoint } from "../../model/collections";

// A token is a run of lower-case letters and digits, of which the last eight count: a cgroup path glues `pod` to the
// front of a UID. Two tokens that are joined as in a name count as a pair too. So a line that spells a name or an id
// has all of its hashes, which is known without parsing the line. `assembly/tokens.ts` is the twin of this file.

const JOINERS = [..."-_./"].map((character) => character.charCodeAt(0));
const ESCAPE_LETTERS = "nrt";
const BACKSLASH = 0x5c;

export function addTokenHashes(text: string, hashes: Set<number>): Set<number> {
  let [high, low, previous] = [0, 0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39)) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | code;
      continue;
    }
    const hash = low === 0 ? 0 : mix(high, low);
    if (hash !== 0) hashes.add(hash);
    if (hash !== 0 && previous !== 0) hashes.add(mix(previous, hash));
    previous = JOINERS.includes(code) ? hash : 0;
    high = low = 0;
    if (code === BACKSLASH && ESCAPE_LETTERS.includes(text[at + 1] ?? " ")) at++;
  }
  return hashes;
}

export function sortedHashes(listed: Uint32Array, others: ReadonlySet<number>): Uint32Array {
  const hashes = new Uint32Array(listed.length + others.size);
  hashes.set(listed);
  hashes.set([...others], listed.length);
  return hashes.sort();
}

/** False when a part cannot have a tie with some name or id. A part with no hashes had too many, and may have any. */
export function mayHoldAll(hashes: Uint32Array, wanted: readonly number[]): boolean {
  const holds = (hash: number): boolean =>
    hashes[partitionPoint(hashes.length, (index) => (hashes[index] ?? 0) < hash)] === hash;
  return hashes.length === 0 || wanted.every(holds);
}

function mix(a: number, b: number): number {
  const scattered = Math.imul(a, 0x9e3779b1);
  const hash = Math.imul(((scattered << 15) | (scattered >>> 17)) ^ b, 0x85ebca6b);
  return ((hash ^ (hash >>> 16)) | 1) >>> 0;
}
