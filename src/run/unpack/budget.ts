import { LIMITS } from "../limits";

/** Refuses what unpacks to more than any log of that packed size does. */
export function requirePlausible(unpackedBytes: number, packedBytes: number): void {
  const most = Math.min(plausibleFor(packedBytes), LIMITS.unpackedBytes);
  if (unpackedBytes <= most) return;
  throw new Error(`it unpacks to more than ${inMiB(most)}, the limit for its size. Unpack it yourself`);
}

/** What all of a run's packed files may unpack to together. Without it, archives in archives multiply their limits. */
export class Budget {
  #storedBytes = 0;
  #bytes = 0;
  #files = 0;

  /** Counts files that the user holds, as opposed to those that came out of another. */
  allowFor(storedBytes: number): void {
    this.#storedBytes += storedBytes;
  }

  get filesLeft(): number {
    return LIMITS.files - this.#files;
  }

  spend(bytes: number, files = 0): void {
    this.#bytes += bytes;
    this.#files += files;
    const most = LIMITS.runFactor * plausibleFor(this.#storedBytes);
    if (this.#bytes <= most) return;
    throw new Error(`the run unpacks to more than ${inMiB(most)}, the limit for its size. Unpack it yourself`);
  }
}

function plausibleFor(packedBytes: number): number {
  return Math.max(LIMITS.alwaysUnpackedBytes, packedBytes * LIMITS.packingRatio);
}

function inMiB(bytes: number): string {
  return `${Math.round(bytes / 1024 ** 2)} MiB`;
}
