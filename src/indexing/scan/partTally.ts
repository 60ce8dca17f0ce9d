import { getOrAdd } from "../../model/collections";
import type { ShapeId } from "../../model/entry";
import { windowAround } from "../../model/windows";
import type { Handover, PartDetail, PartJob, PartSummary, Writer } from "../facts";
import { ERROR_LEVEL } from "../kernel/flags";
import type { Kernel } from "../kernel/kernel";
import { BlockList } from "./blockList";
import { NotableList } from "./notables";
import { errorsIn, ShapeTable } from "./shapeTable";
import { StreamTally } from "./streamTally";
import type { Stretch } from "./stretch";

export interface PartFacts {
  summary: PartSummary;
  detail: PartDetail;
}

/** A writer that has had an entry in the part. */
export interface KnownWriter extends Writer {
  index: number;
  stream: StreamTally;
}

/** Counts the entries of a part. */
export class PartTally {
  readonly job: PartJob;
  readonly blocks = new BlockList();
  readonly notables = new NotableList();
  readonly handovers: Handover[] = [];
  readonly notes = new Set<string>();
  timed = 0;
  readonly #kernel: Kernel;
  readonly #shapes: ShapeTable;
  readonly #writers = new Map<string, KnownWriter>();
  readonly #streams = new Map<string, StreamTally>();

  constructor(job: PartJob, kernel: Kernel) {
    this.job = job;
    this.#kernel = kernel;
    this.#shapes = new ShapeTable(kernel);
  }

  knownWriter(writer: Writer): KnownWriter | undefined {
    return this.#writers.get(this.#keyOf(writer));
  }

  /** Takes the writer as an entry spells it, and that entry's message. */
  writerOf(writer: Writer, message: string): KnownWriter {
    return getOrAdd(this.#writers, this.#keyOf(writer), () => {
      const { file, survey } = this.job;
      const named = { host: writer.host, component: writer.component ?? file.component };
      // An event in a test's output names the kubelet as its source, but says nothing of the kubelet's own log.
      const owner = survey.quotesOthers ? { host: null, component: file.component } : named;
      const stream = getOrAdd(this.#streams, this.#keyOf(owner), () => new StreamTally(owner, message));
      return { ...named, index: this.#writers.size, stream };
    });
  }

  /** Takes an entry's telling line, with NaN for no time, and returns its row in the table of shapes. */
  add(writer: KnownWriter, line: number, time: number, level: number, shape: ShapeId): number {
    if (Number.isNaN(time)) writer.stream.addUntimed(line);
    else writer.stream.add(line, time, level >= ERROR_LEVEL ? 1 : 0);
    return this.#shapes.add(shape, writer.index, level, line, time);
  }

  addAll(writer: KnownWriter, stretch: Stretch): void {
    this.timed += writer.stream.addAll(stretch, this.#kernel);
    this.#shapes.addAll(stretch, writer.index);
    this.blocks.addAll(stretch, this.#kernel);
  }

  finish(lines: number, to: number): PartFacts {
    const streams = [...this.#streams.values()].map((stream) => stream.finish());
    const { notables, handovers } = this;
    const shapes = this.#shapes.finish();
    if (this.#shapes.hasTooMuchTrouble) {
      this.notes.add("has too many kinds of warnings and errors to tell apart, so some are only counted");
    }
    return {
      summary: {
        lines,
        timed: this.timed,
        errors: errorsIn(shapes),
        window: windowAround(streams.flatMap(({ first, last }) => [first.time, last.time])),
        streams: this.job.survey.content === "log" ? streams : [],
        writers: [...this.#writers.values()].map(({ host, component }) => ({ host, component })),
        notable: { episodes: notables.episodes, ties: notables.ties, handovers: handovers.length },
        nodes: [],
        problems: [],
        notes: [...this.notes],
      },
      detail: {
        blocks: { list: this.blocks.finish(), to },
        filters: new Int32Array(),
        shapes,
        notables: notables.finish(),
        tokens: new Uint32Array(),
        handovers,
        objects: new Uint8Array(),
        ties: [],
      },
    };
  }

  #keyOf({ host, component }: Writer): string {
    return `${host ?? ""}\n${component ?? this.job.file.component ?? ""}`;
  }
}
