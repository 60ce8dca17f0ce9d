// How a set's runs are packed. `npx tsx test/support/corpusPack.ts <tar> <set's folder>` packs a new one.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const RUNS = "runs.tar.br";
/** The times of day are a third of a packed tar. Taken out and kept as differences, they are much less. */
const TIMES = "times.br";
const TIME = /\d\d:\d\d:\d\d\.\d{6}/g;
const NO_TIME = "00:00:00.000000";

/** The tar of a set's runs. */
export function readPack(folder: string): Buffer {
  const tar = brotliDecompressSync(readFileSync(join(folder, RUNS)));
  if (!existsSync(join(folder, TIMES))) return tar;
  const steps = brotliDecompressSync(readFileSync(join(folder, TIMES)))
    .toString()
    .split(",");
  let [time, next] = [0, 0];
  const spell = () => `${(time += Number(steps[next++]))}`.padStart(12, "0").replace(/(..)(..)(..)/, "$1:$2:$3.");
  return Buffer.from(tar.toString("latin1").replace(TIME, spell), "latin1");
}

function writePack(tar: Buffer, folder: string): void {
  const times: number[] = [];
  const rest = tar.toString("latin1").replace(TIME, (time) => (times.push(Number(time.replace(/\D/g, ""))), NO_TIME));
  const steps = times.map((time, at) => time - (times[at - 1] ?? 0));
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(folder, RUNS), brotliCompressSync(Buffer.from(rest, "latin1"), { params }));
  writeFileSync(join(folder, TIMES), brotliCompressSync(steps.join(), { params }));
  assert.ok(readPack(folder).equals(tar), "The pack does not give the tar back.");
}

if (require.main === module) writePack(readFileSync(process.argv[2]), process.argv[3]);
