import { TIE_LITERALS } from "../../log/ties";
import type { Catalogue } from "../../signatures/catalogue";
import type { Kernel } from "../kernel/kernel";
import { HANDOVER_LITERAL } from "./handovers";
import { LineKinds } from "./lineKinds";

const OF_HANDOVERS = TIE_LITERALS.filter((literal) => HANDOVER_LITERAL.test(literal));
const OF_OTHER_TIES = TIE_LITERALS.filter((literal) => !HANDOVER_LITERAL.test(literal));

/** What one thread keeps from the scan of one part to the next. */
export class Scanner {
  readonly catalogue: Catalogue;
  readonly kernel: Kernel;
  readonly kinds: LineKinds;
  /** Less than the kernel's own only in tests. With 0, the plain reader takes every line. */
  readonly chunkBytes: number;
  #literals: Uint8Array | null = null;

  constructor(catalogue: Catalogue, kernel: Kernel, chunkBytes = kernel.chunk.length) {
    this.catalogue = catalogue;
    this.kernel = kernel;
    this.kinds = new LineKinds(kernel, catalogue);
    this.chunkBytes = chunkBytes;
  }

  /** Filters the lines of the kernel's chunk, `offset` bytes into a part, and flags those that may match or state a tie. */
  readMessages(lines: number, offset: number): void {
    const { kernel } = this;
    this.#literals ??= kernel.encode([...OF_HANDOVERS, ...OF_OTHER_TIES, ...this.catalogue.literals]);
    if (!this.#literals) throw new Error("the signatures have more patterns than can be searched for");
    kernel.searchFor(this.#literals, kernel.starts[lines] ?? 0, true);
    kernel.run.readMessages(lines, offset, OF_HANDOVERS.length, TIE_LITERALS.length);
  }
}
