import { equal } from "./bytes";
import { CHUNK, LITERALS } from "./memory";

// `kernel/literalTables.ts` lays the tables out, and says how the search works. All offsets count from `LITERALS`.

const TIER_BYTES = 16;
const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

@inline
export function tierCount(): i32 {
  return load<i32>(LITERALS);
}

/** Where in the chunk a literal of the tier starts, in the first line from `from` on that holds one, or else -1. */
export function findInTier(tier: i32, from: i32, to: i32): i32 {
  const header = LITERALS + 4 + tier * TIER_BYTES;
  const gramLength = load<i32>(header);
  const stride = load<i32>(header, 4);
  const shift = <u64>(64 - load<i32>(header, 8));
  const slots = LITERALS + load<i32>(header, 12);
  // Shifting the multiplier drops the bytes after the gram.
  const multiplier = MULTIPLIER << <u64>(64 - gramLength * 8);
  for (let at = CHUNK + from; at < CHUNK + to; at += stride) {
    const chain = load<i32>(slots + (<i32>((load<u64>(at) * multiplier) >> shift) << 2));
    if (chain == 0) continue;
    const start = matchChain(chain, at, CHUNK + from, CHUNK + to);
    if (start != 0) return start - CHUNK;
  }
  return -1;
}

function matchChain(link: i32, gram: i32, from: i32, to: i32): i32 {
  for (; link != 0; link = load<i32>(LITERALS + link)) {
    const literal = LITERALS + load<i32>(LITERALS + link, 4);
    const length = load<i32>(LITERALS + link, 8);
    const start = gram - load<i32>(LITERALS + link, 12);
    if (start >= from && start + length <= to && equal(start, literal, length)) return start;
  }
  return 0;
}
