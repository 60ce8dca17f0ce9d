import { LRUCache } from "lru-cache";
import { getOrAdd } from "../../model/collections";
import type { Catalogue } from "../../signatures/catalogue";
import { type StoredPart, keyOfPart } from "../ask/storedPart";
import { PackWriter, readSection } from "../cache/pack";
import type { PartRecord } from "../cache/runCache";
import type { PartDetail, PartJob } from "../facts";
import { type Kernel, kernelAt } from "../kernel/kernel";
import { Scanner } from "../scan/scanner";
import { scanPart } from "../scan/scanPart";

const RECENT_BYTES = 2 << 20;
/** What every search of a log reads. The other sections are read once, and grow manyfold when they are parsed. */
const SEARCHED = new Set<keyof PartDetail>(["blocks", "filters", "shapes"]);

/** One thread's means of scanning, and of reading back what any thread has scanned. */
export class Workshop {
  readonly catalogue: Catalogue;
  readonly kernel: Kernel;
  readonly #folder: string;
  readonly #pack: PackWriter;
  readonly #scanner: Scanner;
  /** The detail that the cache would not take, or has lost. */
  readonly #unsaved = new Map<string, PartDetail>();
  /** Each of a run's failures asks its own questions of the same few parts. */
  readonly #recent = new LRUCache<string, PartDetail[keyof PartDetail]>({ maxSize: RECENT_BYTES });

  constructor(catalogue: Catalogue, kernelFile: string, packFolder: string) {
    this.catalogue = catalogue;
    this.kernel = kernelAt(kernelFile);
    this.#folder = packFolder;
    this.#pack = new PackWriter(packFolder);
    this.#scanner = new Scanner(catalogue, this.kernel);
  }

  /** Puts the detail straight into the cache, so that only the summary passes between threads. */
  scan(job: PartJob): PartRecord {
    const { summary, detail } = scanPart(job, this.#scanner);
    const { shelf, isSaved } = this.#pack.add(detail);
    if (!isSaved) this.#unsaved.set(keyOfPart({ shelf }), detail);
    return { from: job.from, to: job.to, frame: job.frame, summary, shelf };
  }

  read<Section extends keyof PartDetail>(part: StoredPart, section: Section): PartDetail[Section] {
    const key = `${keyOfPart(part)} ${section}`;
    const detail =
      (this.#recent.get(key) as PartDetail[Section] | undefined) ??
      readSection(this.#folder, part.shelf, section) ??
      getOrAdd(this.#unsaved, keyOfPart(part), () => scanPart(part.job, this.#scanner).detail)[section];
    if (SEARCHED.has(section)) this.#recent.set(key, detail, { size: part.shelf.sections[section]?.[1] ?? 1 });
    return detail;
  }
}
