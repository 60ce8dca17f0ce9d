import { LIMITS } from "../limits";
import { requirePlausible } from "./budget";
import { segmentsOf } from "./writer";

/** Adds up what an archive would write, so that one past a limit is refused before its first file is made. */
export class Tally {
  bytes = 0;
  /** Folders count too, also those that a name only implies. */
  files = 0;
  readonly #sizes = new Map<string, number>();

  constructor(
    private readonly packedBytes: number,
    private readonly mostFiles: number,
  ) {}

  add(name: string, size: number): void {
    const segments = segmentsOf(name).slice(0, LIMITS.folderDepth);
    this.#sizes.set(segments.join("/"), size);
    this.files++;
    for (segments.pop(); segments.length > 0 && !this.#sizes.has(segments.join("/")); segments.pop()) {
      this.#sizes.set(segments.join("/"), 0);
      this.files++;
    }
    this.requireRoomFor(this.files);
    requirePlausible((this.bytes += size), this.packedBytes);
  }

  /** A hard link is written as a copy. */
  addCopy(name: string, original: string): void {
    this.add(name, this.#sizes.get(segmentsOf(original).join("/")) ?? 0);
  }

  requireRoomFor(files: number): void {
    if (files <= this.mostFiles) return;
    const holder = this.mostFiles < LIMITS.files ? "with it, the run's archives hold" : "it holds";
    throw new Error(`${holder} more than ${LIMITS.files} files and folders`);
  }
}
