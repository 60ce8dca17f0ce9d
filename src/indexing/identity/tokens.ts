import { minBy } from "es-toolkit";
import { groupBy, partitionPoint } from "../../model/collections";

// A token is a run of lower-case letters and digits, of which the last eight count: a cgroup path glues `pod` to the
// front of a UID. Of a container's id the first four count too, or ids that end alike would each be looked for in every
// file. Two tokens that are joined as in a name count as a pair too. So a line that spells a name or an id has all of
// its hashes, which is known without parsing the line. `assembly/tokens.ts` is the twin of this file.

const JOINERS = [..."-_./"].map((character) => character.charCodeAt(0));
const ESCAPE_LETTERS = "nrt";
const BACKSLASH = 0x5c;
const ID_LENGTH = 64;
/** Searching a part's hashes for one costs about as much as so many look-ups in a map. */
const LOOK_UPS_PER_SEARCH = 8;

export function addTokenHashes(text: string, hashes: Set<number>): Set<number> {
  let [high, low, previous, start] = [0, 0, 0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39)) {
      low = (low >>> 8) | (high << 24);
      high = (high >>> 8) | (code << 24);
      continue;
    }
    let hash = high === 0 ? 0 : mix(high, low);
    if (at - start >= ID_LENGTH) hash = mix(hash, Buffer.from(text.slice(at - ID_LENGTH, at)).readUInt32LE());
    if (hash !== 0) hashes.add(hash);
    if (hash !== 0 && previous !== 0) hashes.add(mix(previous, hash));
    previous = JOINERS.includes(code) ? hash : 0;
    high = low = 0;
    if (code === BACKSLASH && ESCAPE_LETTERS.includes(text[at + 1] ?? " ")) at++;
    start = at + 1;
  }
  return hashes;
}

export function sortedHashes(listed: Uint32Array, others: ReadonlySet<number>): Uint32Array {
  const hashes = new Uint32Array(listed.length + others.size);
  hashes.set(listed);
  hashes.set([...others], listed.length);
  return hashes.sort();
}

/** Tells from a part's hashes which of the keys it may have a tie with. */
export function keySieve(keys: readonly string[]): (held: Uint32Array) => string[] {
  const wanted = keys.map((key, position) => ({ key, position, hashes: [...addTokenHashes(key, new Set())] }));
  const uses = new Map<number, number>();
  for (const { hashes } of wanted) for (const hash of hashes) uses.set(hash, (uses.get(hash) ?? 0) + 1);
  const byRarest = groupBy(wanted, ({ hashes }) => minBy(hashes, (hash) => uses.get(hash) ?? 0));
  const filedUnder = (held: Uint32Array): typeof wanted => {
    const found = new Set(byRarest.get(undefined));
    for (const hash of held) byRarest.get(hash)?.forEach((one) => found.add(one));
    return [...found].sort((a, b) => a.position - b.position);
  };
  return (held) => {
    // The shorter list is the one to walk: thousands of small nodes bring as many keys as parts.
    const near = held.length === 0 || held.length > wanted.length * LOOK_UPS_PER_SEARCH ? wanted : filedUnder(held);
    return near.filter(({ hashes }) => mayHoldAll(held, hashes)).map(({ key }) => key);
  };
}

/** A part with no hashes had too many, and may have any. */
function mayHoldAll(hashes: Uint32Array, wanted: readonly number[]): boolean {
  const holds = (hash: number): boolean =>
    hashes[partitionPoint(hashes.length, (index) => (hashes[index] ?? 0) < hash)] === hash;
  return hashes.length === 0 || wanted.every(holds);
}

function mix(a: number, b: number): number {
  const scattered = Math.imul(a, 0x9e3779b1);
  const hash = Math.imul(((scattered << 15) | (scattered >>> 17)) ^ b, 0x85ebca6b);
  return ((hash ^ (hash >>> 16)) | 1) >>> 0;
}
