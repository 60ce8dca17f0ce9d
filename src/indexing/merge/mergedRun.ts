import { mergeFailures } from "../../failures/merge";
import { settle } from "../../log/clock";
import { distinct, getOrAdd, groupBy, RecentValues, sum } from "../../model/collections";
import type { Entry, Mark, ShapeId, Stamp, TimeWindow } from "../../model/entry";
import type { Episode, LogStream } from "../../model/episode";
import type { Failure, Section, TestTally } from "../../model/failure";
import type { Identity, Pod } from "../../model/identity";
import type { RunInfo, Skipped } from "../../model/run";
import type { Shape, ShapeCount } from "../../model/shape";
import { overlap, windowAround } from "../../model/windows";
import type { Catalogue } from "../../signatures/catalogue";
import { RunIdentity } from "../identity/runIdentity";
import type { Kernel } from "../kernel/kernel";
import { FileReader } from "../read/fileReader";
import { ByteSearch } from "../read/search";
import {
  type EntryQuery,
  type EpisodeQuery,
  type FoundEntries,
  type PodQuery,
  holdsEntries,
  type IndexedFile,
  type RunIndex,
} from "../runIndex";
import { OVERFLOW_TEMPLATE } from "../scan/bursts";
import type { ScannedFile } from "../scannedFile";
import { Duplicates } from "./duplicates";
import { episodesOf, podEntities } from "./episodes";
import { NodeNames } from "./nodeNames";
import { clockOffsetsOf, skewNotes } from "./skew";
import { type Strand, strandsOf } from "./strands";
import { streamsOf } from "./streams";
import { tieSourcesOf } from "./tieSources";

interface ScannedRun {
  info: RunInfo;
  catalogue: Catalogue;
  kernel: Kernel | null;
  complete: boolean;
  files: readonly ScannedFile[];
  skipped: readonly Skipped[];
  notes: readonly string[];
}

const READERS_KEPT = 64;

/** Settles what no file can tell alone. What only some questions need is left until one asks. */
export class MergedRun implements RunIndex {
  readonly info: RunInfo;
  readonly catalogue: Catalogue;
  readonly complete: boolean;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly Skipped[];
  /** A note may be added when a question has a file read in full. */
  readonly notes: string[];
  readonly failures: readonly Failure[];
  readonly tally: TestTally;
  readonly identity: Identity;
  readonly streams: readonly LogStream[];
  readonly clockOffsets: ReadonlyMap<string, number>;
  readonly #shapes = new Map<string, ShapeCount[]>();
  readonly #kernel: Kernel | null;
  readonly #names: NodeNames;
  readonly #duplicates: Duplicates;
  readonly #scanned: Map<string, ScannedFile>;
  readonly #indexed: Map<string, IndexedFile>;
  readonly #sections: Map<string, Section[]>;
  readonly #episodesIn = new Map<string, Episode[]>();
  readonly #episodesOn = new Map<string | null, Episode[]>();
  readonly #readers = new RecentValues<ScannedFile, FileReader>(READERS_KEPT);
  #episodes: Episode[] | undefined;
  #filesByWriter: Map<string | null, ScannedFile[]> | undefined;

  constructor(run: ScannedRun) {
    this.info = run.info;
    this.catalogue = run.catalogue;
    this.complete = run.complete;
    this.#kernel = run.kernel;
    this.#scanned = new Map(run.files.map((scanned) => [scanned.file.path, scanned]));
    this.#names = namesOf(run.files);
    this.identity = new RunIdentity(this.#names, tieSourcesOf(run.files, this.#names));

    const strands = new Map(run.files.map((file) => [file, strandsOf(file, this.#names)]));
    this.#duplicates = new Duplicates([...strands.values()].flat());
    this.streams = streamsOf([...strands.values()].flat(), this.#duplicates);
    this.files = [...strands].map(([file, ofFile]) => this.#describe(file, ofFile));
    this.#indexed = new Map(this.files.map((file) => [file.path, file]));

    const summaries = run.files.flatMap(({ parts }) => parts.map(({ summary }) => summary));
    const failureFacts = distinct(summaries.map(({ failures }) => failures));
    const merged = mergeFailures(failureFacts, run.info, (file, stamp) => this.#timeOf(file, stamp));
    this.failures = merged.failures;
    this.tally = merged.tally;
    this.#sections = merged.sections;
    this.skipped = [...run.skipped, ...run.files.flatMap(problemsOf)];
    this.clockOffsets = clockOffsetsOf(run.files, this.#names);
    this.notes = [...run.notes, ...merged.notes, ...skewNotes(this.clockOffsets), ...run.files.flatMap(notesOf)];
  }

  file(path: string): IndexedFile | undefined {
    return this.#indexed.get(path);
  }

  episodesIn(file: string): readonly Episode[] {
    const scanned = this.#scanned.get(file);
    if (!scanned) return [];
    return getOrAdd(this.#episodesIn, file, () => {
      const episodes = episodesOf(scanned, this.#names, this.catalogue);
      if (episodes.some(({ template }) => template === OVERFLOW_TEMPLATE)) {
        this.notes.push(`${file} has too many kinds of warnings and errors to tell apart, so some are only counted.`);
      }
      return episodes;
    });
  }

  episodesOn(nodeOrAlias: string | null): readonly Episode[] {
    const node = nodeOrAlias === null ? null : (this.#names.find(nodeOrAlias)?.name ?? nodeOrAlias);
    return getOrAdd(this.#episodesOn, node, () =>
      this.#countedEpisodes(this.#filesWrittenBy(node)).filter((episode) => episode.node === node),
    );
  }

  episodes(): readonly Episode[] {
    return (this.#episodes ??= this.#countedEpisodes([...this.#scanned.values()]));
  }

  sections(file: string): readonly Section[] {
    return this.#sections.get(file) ?? [];
  }

  entryAt(file: string, line: number): Entry | undefined {
    return this.#reader(file)?.entryAt(line);
  }

  lines(file: string, fromLine: number, toLine: number): string[] {
    return this.#reader(file)?.lines(fromLine, toLine) ?? [];
  }

  entries(file: string, span: { fromLine?: number; window?: TimeWindow } = {}): Iterable<Entry> {
    return this.#reader(file)?.entries(span.fromLine ?? 1, span.window) ?? [];
  }

  markAt(file: string, time: number): Mark | undefined {
    return this.#reader(file)?.markAt(time);
  }

  shapesIn(file: string): readonly ShapeCount[] {
    return getOrAdd(this.#shapes, file, () => {
      const counts = new Map<string, ShapeCount>();
      for (const { shape, level, node, component, line, time } of this.entries(file)) {
        const at = { file, line, time };
        const fresh = { shape, level, node, component, count: 0, first: at, last: at };
        const row = getOrAdd(counts, `${shape} ${node} ${component}`, () => fresh);
        row.count++;
        row.last = at;
      }
      return [...counts.values()];
    });
  }

  #allCounts: Map<ShapeId, ShapeCount[]> | undefined;

  countsOf(shape: ShapeId): readonly ShapeCount[] {
    return this.#counts().get(shape) ?? [];
  }

  #counts(): Map<ShapeId, ShapeCount[]> {
    const files = (): IndexedFile[] => this.files.filter((file) => holdsEntries(file) && file.duplicateOf === null);
    return (this.#allCounts ??= groupBy(
      files().flatMap(({ path }) => this.shapesIn(path)),
      ({ shape }) => shape,
    ));
  }

  #allShapes: Map<ShapeId, Shape> | undefined;

  shapes(): ReadonlyMap<ShapeId, Shape> {
    return (this.#allShapes ??= new Map(
      [...this.#counts()].flatMap(([id, rows]): [ShapeId, Shape][] => {
        const [row] = rows;
        const [count, files] = [sum(rows.map((it) => it.count)), new Set(rows.map((it) => it.first.file)).size];
        return row ? [[id, { id, level: row.level, first: row.first, count, files }]] : [];
      }),
    ));
  }

  readEpisodes({ files, nodes, shapes, window }: EpisodeQuery = {}): Promise<readonly Episode[]> {
    const inFiles = files?.flatMap((file) => this.episodesIn(file));
    const all = inFiles ?? nodes?.flatMap((node) => this.episodesOn(node)) ?? this.episodes();
    return Promise.resolve(
      all.filter(
        ({ node, shape, first, last }) =>
          (!inFiles || (nodes?.includes(node) ?? true)) &&
          (shapes?.includes(shape) ?? true) &&
          (!window || overlap(window, { from: first.time ?? -Infinity, to: last.time ?? Infinity })),
      ),
    );
  }

  readEntries(query: EntryQuery): Promise<FoundEntries> {
    const { ids = [], needles = [], shapes = [], files, window } = query;
    const entries = [...this.find(query)];
    const by = new Map<string | ShapeId, Entry[]>();
    for (const key of [...ids, ...needles]) {
      const has = entries.filter(({ message, text, about = [] }) =>
        [message, text, ...about.map(({ value }) => value)].some((it) => it.includes(key)),
      );
      if (has.length > 0) by.set(key, has);
    }
    const withShapes = distinct(shapes.flatMap((shape) => this.countsOf(shape).map(({ first }) => first.file)));
    for (const entry of (files ?? withShapes).flatMap((file) =>
      shapes.length > 0 ? [...this.entries(file, { window })] : [],
    )) {
      if (!shapes.includes(entry.shape)) continue;
      entries.push(entry);
      getOrAdd(by, entry.shape, () => []).push(entry);
    }
    return Promise.resolve({ entries, by, cut: [] });
  }

  readPods({ entities, nodes }: PodQuery = {}): Promise<readonly Pod[]> {
    if (!entities && !nodes) return Promise.resolve(this.identity.pods());
    const named = entities?.flatMap((entity) => this.identity.podsOf(entity)) ?? [];
    return Promise.resolve(distinct([...named, ...(nodes?.flatMap((node) => this.identity.podsOn(node)) ?? [])]));
  }

  remembered<Answer>(_key: string, compute: () => Promise<Answer>): Promise<Answer> {
    return compute();
  }

  *find({ ids = [], needles = [], files, window }: EntryQuery): Iterable<Entry> {
    const search = new ByteSearch([...ids, ...needles], this.#kernel);
    const searched = files ? distinct(files.map((path) => this.file(path))) : this.files.filter(holdsEntries);
    const paths = new Set(searched.map(({ path }) => path));
    for (const file of searched) {
      if (window && file.window && file.timed === file.lines && !overlap(file.window, window)) continue;
      if (file.duplicateOf !== null && paths.has(file.duplicateOf)) continue;
      for (const entry of this.#reader(file.path)?.find(search, window) ?? []) {
        if (!this.#duplicates.isRepeat(entry, entry.node, entry.component, paths)) yield entry;
      }
    }
  }

  #filesWrittenBy(node: string | null): ScannedFile[] {
    this.#filesByWriter ??= filesByWriter(this.#scanned.values(), this.#names);
    return this.#filesByWriter.get(node) ?? [];
  }

  #countedEpisodes(files: readonly ScannedFile[]): Episode[] {
    return files
      .filter(({ file }) => this.file(file.path)?.duplicateOf === null)
      .flatMap(({ file }) => this.episodesIn(file.path))
      .filter(({ first, node, component }) => !this.#duplicates.isRepeat(first, node, component));
  }

  #reader(path: string): FileReader | undefined {
    const file = this.#scanned.get(path);
    return file && this.#readers.get(file, () => new FileReader(file, this.#names));
  }

  #timeOf(path: string, stamp: Stamp | null): number | null {
    const file = this.#scanned.get(path);
    return file ? settle(stamp, file.clock) : null;
  }

  #describe(scanned: ScannedFile, strands: readonly Strand[]): IndexedFile {
    const { file, survey } = scanned;
    const summaries = scanned.parts.map(({ summary }) => summary);
    const total = (key: "lines" | "timed" | "errors"): number => sum(summaries.map((summary) => summary[key]));
    const [onlyStrand] = strands.length === 1 ? strands : [];
    return {
      ...file,
      node: this.#names.writerOf(scanned, null),
      component: file.component ?? onlyStrand?.component ?? null,
      textPath: survey.textPath,
      textSize: survey.textSize,
      content: survey.content,
      lines: total("lines"),
      timed: total("timed"),
      errors: total("errors"),
      window: windowAround(summaries.flatMap(({ window }) => [window?.from, window?.to])),
      duplicateOf: this.#duplicates.originalOf(strands)?.file.path ?? null,
    };
  }
}

/** Some layouts file a container's log under its pod alone, and only the run's ties say which node that was on. */
function namesOf(files: readonly ScannedFile[]): NodeNames {
  const names = new NodeNames(files);
  const homeless = files.filter((file) => file.file.pod !== null && names.writerOf(file, null) === null);
  const identity = new RunIdentity(names, homeless.length > 0 ? tieSourcesOf(files, names) : []);
  for (const file of homeless) {
    const [pod, uid] = podEntities(file.file);
    const pods = pod ? identity.podsOf(uid ?? pod, file.parts[0]?.summary.window?.to) : [];
    if (pods.length === 1 && pods[0]?.node) names.assign(file, pods[0].node);
  }
  return names;
}

function filesByWriter(files: Iterable<ScannedFile>, names: NodeNames): Map<string | null, ScannedFile[]> {
  const byWriter = new Map<string | null, ScannedFile[]>();
  for (const file of files) {
    const hosts = file.parts.flatMap(({ summary }) => summary.hosts);
    for (const writer of new Set(hosts.map((host) => names.writerOf(file, host)))) {
      getOrAdd(byWriter, writer, () => []).push(file);
    }
  }
  return byWriter;
}

function problemsOf({ file, survey, parts }: ScannedFile): Skipped[] {
  const reasons = distinct([survey.problem, ...parts.flatMap(({ summary }) => summary.problems)]);
  return reasons.map((reason) => ({ file: file.path, reason }));
}

function notesOf({ file, parts }: ScannedFile): string[] {
  return distinct(parts.flatMap(({ summary }) => summary.notes)).map((note) => `${file.path} ${note}.`);
}
