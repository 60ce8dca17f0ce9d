import { sum } from "es-toolkit";
import { mergeFailures } from "../../failures/merge";
import { settle } from "../../log/clock";
import { distinct } from "../../model/collections";
import type { Entry, Mark, ShapeId, Stamp, TimeWindow } from "../../model/entry";
import type { Episode, LogStream } from "../../model/episode";
import type { Failure, Section, TestTally } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { RunInfo, Skipped } from "../../model/run";
import type { Shape, ShapeCount } from "../../model/shape";
import { windowAround } from "../../model/windows";
import type { Catalogue } from "../../signatures/catalogue";
import { RunIdentity } from "../identity/runIdentity";
import { TieStore } from "../identity/tieStore";
import type { FileReader } from "../read/fileReader";
import type { EntryQuery, EpisodeQuery, FoundEntries, IndexedFile, PodQuery, RunIndex } from "../runIndex";
import type { ScannedFile } from "../scannedFile";
import type { Pool } from "../workers/pool";
import type { Workshop } from "../workers/workshop";
import { Duplicates } from "./duplicates";
import { podEntities } from "./episodes";
import { NodeNames } from "./nodeNames";
import { RunReads } from "./runReads";
import { RunShapes } from "./shapes";
import { clockOffsetsOf, skewNotes } from "./skew";
import { type Strand, strandsOf } from "./strands";
import { streamsOf } from "./streams";

interface ScannedRun extends Pick<RunIndex, "info" | "complete" | "skipped" | "notes" | "remembered"> {
  workshop: Workshop;
  pool: Pool;
  files: readonly ScannedFile[];
}

/** Settles what no file can tell alone. What only some questions need is left until one asks. */
export class MergedRun implements RunIndex {
  readonly info: RunInfo;
  readonly catalogue: Catalogue;
  complete: boolean;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly Skipped[];
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
  readonly tally: TestTally;
  readonly identity: RunIdentity;
  readonly streams: readonly LogStream[];
  readonly clockOffsets: ReadonlyMap<string, number>;
  readonly remembered: RunIndex["remembered"];
  readonly #names: NodeNames;
  readonly #duplicates: Duplicates;
  readonly #byPath: Map<string, { scanned: ScannedFile; indexed: IndexedFile }>;
  readonly #sections: Map<string, Section[]>;
  readonly #shapes: RunShapes;
  readonly #reads: RunReads;

  constructor(run: ScannedRun) {
    const { workshop, pool } = run;
    this.info = run.info;
    this.catalogue = workshop.catalogue;
    this.complete = run.complete;
    this.remembered = run.remembered;
    const names = (this.#names = namesOf(run.files, pool));
    this.identity = new RunIdentity(names, new TieStore(run.files, names, pool));

    const strands = new Map(run.files.map((file) => [file, strandsOf(file, names)]));
    const duplicates = (this.#duplicates = new Duplicates([...strands.values()].flat()));
    this.streams = streamsOf([...strands.values()].flat(), duplicates);
    const files = [...strands].map(([scanned, ofFile]) => ({ scanned, indexed: this.#describe(scanned, ofFile) }));
    this.files = files.map(({ indexed }) => indexed);
    this.#byPath = new Map(files.map((file) => [file.indexed.path, file]));
    this.#shapes = new RunShapes(
      files.flatMap(({ scanned, indexed }) => (indexed.duplicateOf === null ? scanned : [])),
      names,
    );
    this.#reads = new RunReads({ files: this.#byPath, names, duplicates, workshop, pool });

    const failureFacts = distinct(run.files.map(({ verdicts }) => verdicts?.failures));
    const merged = mergeFailures(failureFacts, run.info, (file, stamp) => this.#timeOf(file, stamp));
    this.failures = merged.failures;
    this.tally = merged.tally;
    this.#sections = merged.sections;
    this.skipped = [...run.skipped, ...run.files.flatMap(problemsOf)];
    this.clockOffsets = clockOffsetsOf(run.files, names);
    this.notes = [...run.notes, ...merged.notes, ...skewNotes(this.clockOffsets), ...run.files.flatMap(notesOf)];
  }

  file(path: string): IndexedFile | undefined {
    return this.#byPath.get(path)?.indexed;
  }

  sections(file: string): readonly Section[] {
    return this.#sections.get(file) ?? [];
  }

  shapes(): ReadonlyMap<ShapeId, Shape> {
    return this.#shapes.all();
  }

  shapesIn(path: string): readonly ShapeCount[] {
    const file = this.#byPath.get(path);
    return file ? this.#shapes.in(file.scanned) : [];
  }

  countsOf(shape: ShapeId): Iterable<ShapeCount> {
    return this.#shapes.of(shape);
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

  readEpisodes(query: EpisodeQuery = {}): Promise<readonly Episode[]> {
    return this.#reads.episodes(query);
  }

  readEntries(query: EntryQuery): Promise<FoundEntries> {
    return this.#reads.entries(query);
  }

  readPods(query: PodQuery = {}): Promise<readonly Pod[]> {
    return this.identity.readPods(query);
  }

  find(query: EntryQuery): AsyncIterable<Entry> {
    return this.#reads.allEntries(query);
  }

  #reader(path: string): FileReader | undefined {
    const file = this.#byPath.get(path);
    return file && this.#reads.readerOf(file.scanned);
  }

  #timeOf(path: string, stamp: Stamp | null): number | null {
    const file = this.#byPath.get(path)?.scanned;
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
function namesOf(files: readonly ScannedFile[], pool: Pool): NodeNames {
  const names = new NodeNames(files);
  const homeless = files.filter((file) => file.file.pod !== null && names.writerOf(file, null) === null);
  const identity = new RunIdentity(names, new TieStore(homeless.length > 0 ? files : [], names, pool));
  for (const file of homeless) {
    const [pod, uid] = podEntities(file.file);
    const pods = pod ? identity.podsOf(uid ?? pod, file.parts[0]?.summary.window?.to) : [];
    if (pods.length === 1 && pods[0]?.node) names.assign(file, pods[0].node);
  }
  return names;
}

function problemsOf({ file, survey, parts, verdicts }: ScannedFile): Skipped[] {
  const reasons = distinct([
    survey.problem,
    ...parts.flatMap(({ summary }) => summary.problems),
    ...(verdicts?.failures.problems ?? []),
  ]);
  return reasons.map((reason) => ({ file: file.path, reason }));
}

function notesOf({ file, parts }: ScannedFile): string[] {
  return distinct(parts.flatMap(({ summary }) => summary.notes)).map((note) => `${file.path} ${note}.`);
}
