// Every set has the same vocabulary. So each goes on where one set's Brotli stream stops, which saves it a tenth.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, constants, createBrotliCompress } from "node:zlib";

/** Its stream is left open. */
const BASE = resolve(__dirname, "../corpus/lab-15/runs.tar.br");
const WINDOW = { [constants.BROTLI_PARAM_LGWIN]: 27, [constants.BROTLI_PARAM_LARGE_WINDOW]: 1 };
const READING = {
  params: { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: 1 },
  finishFlush: constants.BROTLI_OPERATION_FLUSH,
};

export function unpackText(file: string): Buffer {
  const base = readFileSync(BASE);
  const text = brotliDecompressSync(base, READING);
  if (resolve(file) === BASE) return text;
  return brotliDecompressSync(Buffer.concat([base, readFileSync(file)]), READING).subarray(text.length);
}

/** It needs a Brotli that packs the base to the same bytes, so unpack what it gives. */
export async function packText(text: Buffer): Promise<Buffer> {
  const packer = createBrotliCompress({ params: WINDOW });
  packer.write(unpackText(BASE));
  packer.flush();
  packer.end(text);
  return (await buffer(packer)).subarray(readFileSync(BASE).length);
}
