import { chunk } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { distinct, getOrAdd, groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { PartFinds } from "../ask/finds";
import type { SearchQuery } from "../ask/hits";
import { FileReader } from "../read/fileReader";
import { type EntryQuery, type EpisodeQuery, type FoundEntries, holdsEntries, type IndexedFile } from "../runIndex";
import { mayReach, type Part, type ScannedFile } from "../scannedFile";
import type { Pool } from "../workers/pool";
import type { Workshop } from "../workers/workshop";
import type { Duplicates } from "./duplicates";
import { episodesOf } from "./episodes";
import { type FileFinds, foundEntriesOf } from "./foundEntries";
import type { NodeNames } from "./nodeNames";

interface SettledRun {
  files: ReadonlyMap<string, { scanned: ScannedFile; indexed: IndexedFile }>;
  names: NodeNames;
  duplicates: Duplicates;
  workshop: Workshop;
  pool: Pool;
}

interface FilePart {
  file: ScannedFile;
  part: Part;
}

const DEFAULT_PER_SHAPE = 500;
const DEFAULT_LIMIT = 2000;
const PARTS_AT_ONCE = 2;
const READERS_KEPT = 64;
const EPISODE_QUERIES_KEPT = 8;

/** Turns a question into work for the parts that can hold its answer, and joins what they give. */
export class RunReads {
  readonly #run: SettledRun;
  readonly #readers = new LRUCache<ScannedFile, FileReader>({ max: READERS_KEPT });
  readonly #episodes = new LRUCache<string, Map<ScannedFile, Episode[]>>({ max: EPISODE_QUERIES_KEPT });
  #filesByWriter: Map<string | null, ScannedFile[]> | undefined;

  constructor(run: SettledRun) {
    this.#run = run;
  }

  readerOf(file: ScannedFile): FileReader {
    return getOrAdd(this.#readers, file, () => new FileReader(file, this.#run.names, this.#run.workshop.kernel));
  }

  async episodes({
    files,
    nodes,
    shapes,
    window,
    ids = [],
    perShape = DEFAULT_PER_SHAPE,
  }: EpisodeQuery): Promise<Episode[]> {
    const { names, duplicates, workshop, pool } = this.#run;
    const writers = nodes && new Set(nodes.map((node) => (node === null ? null : (names.find(node)?.name ?? node))));
    const asked = files && new Set(files);
    const chosen = this.#counted(files ?? (writers && this.#writtenBy(writers)), asked);
    const shared = { window, shapes, perShape, favoured: { ids, needles: [], shapes: [], window, limit: 0 } };
    const known = getOrAdd(this.#episodes, JSON.stringify(shared), () => new Map<ScannedFile, Episode[]>());
    const parts = partsOf(chosen.filter((file) => !known.has(file))).filter(
      ({ part }) => part.summary.notable.episodes > 0 && mayReach(part, window),
    );
    const found = byFile(parts, await pool.run("bursts", storedOf(parts), shared));
    return chosen
      .flatMap((file) =>
        getOrAdd(known, file, () => episodesOf(file, found.get(file) ?? [], names, workshop.catalogue)),
      )
      .filter(
        ({ first, node, component }) =>
          (writers?.has(node) ?? true) && !duplicates.isRepeat(first, node, component, asked),
      );
  }

  entries(query: EntryQuery): Promise<FoundEntries> {
    const { parts, shared, paths } = this.#planEntries(query, DEFAULT_LIMIT);
    return this.#entriesIn(parts, shared, paths);
  }

  async *allEntries(query: EntryQuery): AsyncIterable<Entry> {
    const { parts, shared, paths } = this.#planEntries(query, Infinity);
    for (const some of chunk(parts, PARTS_AT_ONCE)) yield* (await this.#entriesIn(some, shared, paths)).entries;
  }

  async #entriesIn(
    parts: readonly FilePart[],
    query: SearchQuery,
    paths: Set<string> | undefined,
  ): Promise<FoundEntries> {
    const finds = await this.#run.pool.run("entries", storedOf(parts), query);
    return foundEntriesOf(this.#findsByFile(parts, finds, paths), query);
  }

  #planEntries(
    query: EntryQuery,
    defaultLimit: number,
  ): { parts: FilePart[]; shared: SearchQuery; paths: Set<string> | undefined } {
    const { files, window, limit = defaultLimit, foldsFloods } = query;
    const [ids, needles, shapes] = [
      distinct(query.ids ?? []),
      distinct(query.needles ?? []),
      distinct(query.shapes ?? []),
    ];
    const paths = files && new Set(files);
    const chosen = ids.length + needles.length + shapes.length > 0 ? this.#counted(files, paths) : [];
    const parts = partsOf(chosen).filter(({ part }) => mayReach(part, window));
    return { parts, shared: { ids, needles, shapes, window, limit, foldsFloods }, paths };
  }

  #findsByFile(parts: readonly FilePart[], finds: PartFinds[], paths: Set<string> | undefined): FileFinds[] {
    return [...byFile(parts, finds)].map(([file, ofFile]) => ({
      path: file.file.path,
      parts: ofFile,
      place: (part, found) => {
        const entry = this.readerOf(file).placeFound(part, found);
        if (found.skipped) entry.skipped = found.skipped;
        return this.#run.duplicates.isRepeat(entry, entry.node, entry.component, paths) ? undefined : entry;
      },
    }));
  }

  /** The files, or all that have entries, without those that only repeat one of `among` or of the run. */
  #counted(paths: readonly string[] | undefined, among: Set<string> | undefined): ScannedFile[] {
    const all = paths ? distinct(paths.map((path) => this.#run.files.get(path))) : [...this.#run.files.values()];
    const isCopy = ({ duplicateOf }: IndexedFile): boolean => duplicateOf !== null && (among?.has(duplicateOf) ?? true);
    return all.flatMap(({ scanned, indexed }) => (holdsEntries(indexed) && !isCopy(indexed) ? scanned : []));
  }

  #writtenBy(nodes: ReadonlySet<string | null>): string[] {
    const byWriter = (this.#filesByWriter ??= this.#groupByWriter());
    return [...nodes].flatMap((node) => byWriter.get(node) ?? []).map(({ file }) => file.path);
  }

  #groupByWriter(): Map<string | null, ScannedFile[]> {
    const byWriter = new Map<string | null, ScannedFile[]>();
    for (const { scanned: file } of this.#run.files.values()) {
      const hosts = file.parts.flatMap(({ summary }) => summary.writers.map(({ host }) => host));
      for (const node of new Set(hosts.map((host) => this.#run.names.writerOf(file, host)))) {
        getOrAdd(byWriter, node, () => []).push(file);
      }
    }
    return byWriter;
  }
}

function partsOf(files: readonly ScannedFile[]): FilePart[] {
  return files.flatMap((file) => file.parts.map((part) => ({ file, part })));
}

function storedOf(parts: readonly FilePart[]): Part["stored"][] {
  return parts.map(({ part }) => part.stored);
}

function byFile<Result>(parts: readonly FilePart[], results: readonly Result[]): Map<ScannedFile, [Part, Result][]> {
  const pairs = results.flatMap((result, index) => (parts[index] ? { ...parts[index], result } : []));
  const groups = [...groupBy(pairs, ({ file }) => file)];
  return new Map(groups.map(([file, ofFile]) => [file, ofFile.map(({ part, result }) => [part, result])]));
}
