// Whole numbers as bytes that pack well: each is a zigzag varint, and all first bytes go together, then all second ones.
const PLANES = 6;

export function stepBytes(steps: number[]): Buffer {
  const planes = Array.from({ length: PLANES }, (): number[] => []);
  for (const step of steps) {
    for (let rest = step < 0 ? -2 * step - 1 : 2 * step, plane = 0; plane === 0 || rest > 0; plane++) {
      planes[plane].push((rest % 128) + (rest >= 128 ? 128 : 0));
      rest = Math.floor(rest / 128);
    }
  }
  const lengths = Buffer.alloc(PLANES * 4);
  planes.forEach(({ length }, plane) => lengths.writeUInt32LE(length, plane * 4));
  return Buffer.concat([lengths, ...planes.map((plane) => Buffer.from(plane))]);
}

export function stepReader(bytes: Buffer): () => number {
  const next = [PLANES * 4];
  for (let plane = 1; plane < PLANES; plane++) next.push(next[plane - 1] + bytes.readUInt32LE((plane - 1) * 4));
  return () => {
    let value = 0;
    for (let plane = 0, byte = 128; byte >= 128; plane++) value += ((byte = bytes[next[plane]++]) % 128) * 128 ** plane;
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  };
}
