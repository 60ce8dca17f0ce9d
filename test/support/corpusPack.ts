// How a set's runs are packed. `npx tsx test/support/corpusPack.ts <tar> <set's folder>` packs a new one.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const RUNS = "runs.tar.br";
/** The times of day are a third of a packed tar. Taken out and kept as differences, they are much less. */
const TIMES = "times.br";
const TIME = /\d\d:\d\d:\d\d\.\d{6}/g;
const PLANES = 6;
const NO_TIME = "00:00:00.000000";

/** The tar of a set's runs. */
export function readPack(folder: string): Buffer {
  const tar = brotliDecompressSync(readFileSync(join(folder, RUNS)));
  const nextStep = stepReader(brotliDecompressSync(readFileSync(join(folder, TIMES))));
  let time = 0;
  const spell = () => `${(time += nextStep())}`.padStart(12, "0").replace(/(..)(..)(..)/, "$1:$2:$3.");
  return Buffer.from(tar.toString("latin1").replace(TIME, spell), "latin1");
}

/** Each step is a zigzag varint, and all first bytes go together, then all second ones, which packs better. */
function stepBytes(steps: number[]): Buffer {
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

function stepReader(bytes: Buffer): () => number {
  const next = [PLANES * 4];
  for (let plane = 1; plane < PLANES; plane++) next.push(next[plane - 1] + bytes.readUInt32LE((plane - 1) * 4));
  return () => {
    let value = 0;
    for (let plane = 0, byte = 128; byte >= 128; plane++) value += ((byte = bytes[next[plane]++]) % 128) * 128 ** plane;
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  };
}

function writePack(tar: Buffer, folder: string): void {
  const times: number[] = [];
  const rest = tar.toString("latin1").replace(TIME, (time) => (times.push(Number(time.replace(/\D/g, ""))), NO_TIME));
  const steps = times.map((time, at) => time - (times[at - 1] ?? 0));
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(folder, RUNS), brotliCompressSync(Buffer.from(rest, "latin1"), { params }));
  writeFileSync(join(folder, TIMES), brotliCompressSync(stepBytes(steps), { params }));
  assert.ok(readPack(folder).equals(tar), "The pack does not give the tar back.");
}

if (require.main === module) writePack(readFileSync(process.argv[2]), process.argv[3]);
