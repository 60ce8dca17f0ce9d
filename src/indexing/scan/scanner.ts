import { TIE_LITERALS } from "../../log/ties";
import { getOrAdd } from "../../model/collections";
import type { Catalogue } from "../../signatures/catalogue";
import type { Depth, PartJob } from "../facts";
import type { Kernel } from "../kernel/kernel";
import type { ByteRange } from "../read/lineReader";
import { FastScan } from "./fastScan";
import { type PartFacts, PartTally } from "./partTally";
import { scanLog } from "./scanLog";

/** One thread's means of scanning: a catalogue, and the kernel if there is one. */
export class Scanner {
  readonly catalogue: Catalogue;
  readonly kernel: Kernel | null;
  readonly #chunkBytes: number | undefined;
  readonly #literals = new Map<Depth, Uint8Array | null>();

  constructor(catalogue: Catalogue, kernel: Kernel | null, chunkBytes?: number) {
    this.catalogue = catalogue;
    this.kernel = kernel;
    this.#chunkBytes = chunkBytes;
  }

  /** Scans a range of a log that starts and ends with an entry, the fast way where it can. */
  scanRange(job: PartJob, range: ByteRange): PartFacts {
    const { kernel } = this;
    const tally = new PartTally(job, range.from, this.catalogue);
    const literals = kernel && getOrAdd(this.#literals, job.depth, () => kernel.encode(this.#literalsFor(job.depth)));
    if (!kernel || !literals) return tally.finish(scanLog(range, tally));
    kernel.run.clearTokens();
    const lines = new FastScan(range, tally, { kernel, literals, chunkBytes: this.#chunkBytes }).run();
    return tally.finish(lines, kernel.tokens());
  }

  #literalsFor(depth: Depth): readonly string[] {
    return depth === "skim" ? TIE_LITERALS : [...TIE_LITERALS, ...this.catalogue.literals];
  }
}
