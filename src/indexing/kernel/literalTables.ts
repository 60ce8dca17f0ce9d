/**
 * Tables for finding any of many literals at a cost that hardly depends on their number. The search looks up one gram
 * of a few bytes at every `stride` bytes of text, and the table has each literal under `stride` consecutive grams, so
 * one of them is sure to be met. Short literals force a short stride, so they go in tiers of their own.
 *
 * The layout, in `i32`: the number of tiers; for each its gram length, stride, slot bits and slots; then the slots,
 * the links that they lead to (next link, literal, length, place of the gram), and the literals.
 */
export interface LiteralTables {
  bytes: Uint8Array;
  tiers: number;
}

interface Tier {
  literals: Buffer[];
  gramLength: number;
  stride: number;
  slotBits: number;
}

const TIER_FLOORS = [12, 6, 1];
const MAX_STRIDE = 32;
const TIER_BYTES = 16;
const LINK_BYTES = 16;
const MULTIPLIER = 0x9e3779b97f4a7c15n;

/** The literals must not be empty. */
export function literalTables(literals: readonly string[]): LiteralTables {
  const encoded = [...new Set(literals)].map((literal) => Buffer.from(literal));
  const tiers = TIER_FLOORS.map((floor, index) =>
    encoded.filter(({ length }) => length >= floor && length < (TIER_FLOORS[index - 1] ?? Infinity)),
  )
    .filter((ofTier) => ofTier.length > 0)
    .map(tierOf);

  let end = 4 + tiers.length * TIER_BYTES;
  const bytes = Buffer.alloc(tiers.reduce((sum, tier) => sum + sizeOf(tier), end));
  const take = (size: number): number => (end += size) - size;
  const write = (at: number, ...values: number[]): void =>
    values.forEach((value, index) => bytes.writeInt32LE(value, at + index * 4));

  write(0, tiers.length);
  tiers.forEach(({ literals: ofTier, gramLength, stride, slotBits }, index) => {
    const slots = take(4 << slotBits);
    write(4 + index * TIER_BYTES, gramLength, stride, slotBits, slots);
    for (const literal of ofTier) {
      const text = take(literal.length);
      literal.copy(bytes, text);
      // The end of a name or an id is its rarest part.
      for (let place = literal.length - gramLength, left = stride; left > 0; place--, left--) {
        const slot = slots + 4 * slotOf(literal.subarray(place, place + gramLength), slotBits);
        const link = take(LINK_BYTES);
        write(link, bytes.readInt32LE(slot), text, literal.length, place);
        write(slot, link);
      }
    }
  });
  return { bytes, tiers: tiers.length };
}

function tierOf(literals: Buffer[]): Tier {
  const shortest = literals.reduce((least, { length }) => Math.min(least, length), Infinity);
  const gramLength = Math.min(8, shortest, Math.max(4, Math.ceil(shortest / 2)));
  const stride = Math.min(MAX_STRIDE, shortest - gramLength + 1);
  const slotBits = Math.min(16, Math.ceil(Math.log2(literals.length * stride)) + 6);
  return { literals, gramLength, stride, slotBits };
}

function sizeOf({ literals, stride, slotBits }: Tier): number {
  return literals.reduce((sum, { length }) => sum + length + stride * LINK_BYTES, 4 << slotBits);
}

function slotOf(gram: Buffer, slotBits: number): number {
  const padded = Buffer.alloc(8);
  gram.copy(padded, 8 - gram.length);
  return Number(BigInt.asUintN(64, padded.readBigUInt64LE() * MULTIPLIER) >> BigInt(64 - slotBits));
}
