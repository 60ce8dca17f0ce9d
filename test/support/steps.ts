// Whole numbers as bytes that pack well: each is a zigzag varint, and all first bytes go together, then all second ones.
const PLANES = 6;

/** Each series has planes of its own. */
export function stepBytes(...series: number[][]): Buffer {
  const planes = Array.from({ length: PLANES * series.length }, (): number[] => []);
  series.forEach((steps, which) => {
    for (const step of steps) {
      for (let rest = step < 0 ? -2 * step - 1 : 2 * step, plane = 0; plane === 0 || rest > 0; plane++) {
        planes[which * PLANES + plane].push((rest % 128) + (rest >= 128 ? 128 : 0));
        rest = Math.floor(rest / 128);
      }
    }
  });
  const lengths = Buffer.alloc(planes.length * 4);
  planes.forEach(({ length }, plane) => lengths.writeUInt32LE(length, plane * 4));
  return Buffer.concat([lengths, ...planes.map((plane) => Buffer.from(plane))]);
}

/** Gives the next number of one of the series. */
export function stepReader(bytes: Buffer, seriesCount = 1): (which?: number) => number {
  const planes = PLANES * seriesCount;
  const next = [planes * 4];
  for (let plane = 1; plane < planes; plane++) next.push(next[plane - 1] + bytes.readUInt32LE((plane - 1) * 4));
  return (which = 0) => {
    let value = 0;
    for (let plane = 0, byte = 128; byte >= 128; plane++)
      value += ((byte = bytes[next[which * PLANES + plane]++]) % 128) * 128 ** plane;
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  };
}
