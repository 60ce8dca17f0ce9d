import { LIMITS } from "../limits";

/** Unpacking has passed a limit. Unlike damage to one entry, this ends the whole archive. */
export class OverBudgetError extends Error {}

/** Counts what one packed file unpacks to, and stops it at the limits. */
export class Budget {
  readonly #mostBytes: number;
  #bytes = 0;
  #files = 0;

  constructor(packedBytes: number) {
    const plausible = Math.max(LIMITS.alwaysUnpackedBytes, packedBytes * LIMITS.packingRatio);
    this.#mostBytes = Math.min(plausible, LIMITS.unpackedBytes);
  }

  spendBytes(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes <= this.#mostBytes) return;
    const limit = `${Math.round(this.#mostBytes / 1024 ** 2)} MiB`;
    throw new OverBudgetError(`it unpacks to more than ${limit}, the limit for its size. Unpack it yourself`);
  }

  spendFile(): void {
    if (++this.#files > LIMITS.files) throw new OverBudgetError(`it holds more than ${LIMITS.files} files`);
  }

  async *meter(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      this.spendBytes(chunk.length);
      yield chunk;
    }
  }
}
