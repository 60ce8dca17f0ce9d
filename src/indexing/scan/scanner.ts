import { TIE_LITERALS } from "../../log/ties";
import type { Catalogue } from "../../signatures/catalogue";
import { getOrAdd } from "../collections";
import type { Depth, PartJob } from "../facts";
import type { Kernel } from "../kernel/kernel";
import { type LiteralTables, literalTables } from "../kernel/literalTables";
import type { ByteRange } from "../read/lineReader";
import { FastScan } from "./fastScan";
import { type PartFacts, PartTally } from "./partTally";
import { scanLog } from "./scanLog";

/** One thread's means of scanning: a catalogue, and the kernel if there is one. */
export class Scanner {
  readonly catalogue: Catalogue;
  readonly kernel: Kernel | null;
  readonly #chunkBytes: number | undefined;
  readonly #tables = new Map<Depth, LiteralTables | null>();

  constructor(catalogue: Catalogue, kernel: Kernel | null, chunkBytes?: number) {
    this.catalogue = catalogue;
    this.kernel = kernel;
    this.#chunkBytes = chunkBytes;
  }

  /** Scans a range of a log that starts and ends with an entry, the fast way where it can. */
  scanRange(job: PartJob, range: ByteRange): PartFacts {
    const { kernel } = this;
    const tally = new PartTally(job, range.from, this.catalogue);
    const literals = kernel && getOrAdd(this.#tables, job.depth, () => this.#tablesFor(job.depth, kernel));
    if (!kernel || !literals) return tally.finish(scanLog(range, tally));
    kernel.run.clearTokens();
    const lines = new FastScan(range, tally, { kernel, literals, chunkBytes: this.#chunkBytes }).run();
    return tally.finish(lines, kernel.tokens());
  }

  #tablesFor(depth: Depth, kernel: Kernel): LiteralTables | null {
    const literals = depth === "skim" ? TIE_LITERALS : [...TIE_LITERALS, ...this.catalogue.literals];
    // A pattern with no literal can match any line.
    const tables = literals.includes("") ? null : literalTables(literals);
    return tables && kernel.hasRoomFor(tables) ? tables : null;
  }
}
