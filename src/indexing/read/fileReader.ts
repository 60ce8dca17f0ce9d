import { LRUCache } from "lru-cache";
import { stripAnsi } from "../../log/ansi";
import { settle } from "../../log/clock";
import { partitionPoint, getOrAdd } from "../../model/collections";
import type { Entity, Entry, Mark, RawEntry, ShapeId, TimeWindow } from "../../model/entry";
import { holds, overlap } from "../../model/windows";
import { joinEntities } from "../ask/bursts";
import { type StoredObjects, storedObjectsIn, unreadable } from "../ask/storedPart";
import type { Block, ShapedEntry } from "../facts";
import type { Kernel } from "../kernel/kernel";
import { podEntities } from "../merge/episodes";
import type { NodeNames } from "../merge/nodeNames";
import { reaches } from "../scan/blockList";
import type { Part, ScannedFile } from "../scannedFile";
import { BlockText } from "./blockText";
import type { ByteRange } from "./lineReader";

const BLOCKS_KEPT = 4;
const OBJECT_PARTS_KEPT = 4;
/** How much more than its message the line of an object may hold: a key, or the other columns of a table. */
const MAX_KEY_LENGTH = 2000;

/** Reads the lines and entries of one file back from disk. */
export class FileReader {
  readonly #file: ScannedFile;
  readonly #names: NodeNames;
  readonly #about: Entity[];
  readonly #texts = new LRUCache<number, BlockText>({ max: BLOCKS_KEPT });
  readonly #objects = new LRUCache<Part, StoredObjects>({ max: OBJECT_PARTS_KEPT });
  readonly #kernel: Kernel;
  #blockList: Block[] | undefined;

  constructor(file: ScannedFile, names: NodeNames, kernel: Kernel) {
    this.#kernel = kernel;
    this.#file = file;
    this.#names = names;
    this.#about = podEntities(file.file);
  }

  get #blocks(): Block[] {
    return (this.#blockList ??= this.#file.parts.flatMap((part) =>
      part.read("blocks").list.map((block) => ({ ...block, line: block.line + part.linesBefore })),
    ));
  }

  lines(fromLine: number, toLine: number): string[] {
    const lines: string[][] = [];
    for (let index = this.#blockOf(fromLine); index < this.#blocks.length; index++) {
      if ((this.#blocks[index]?.line ?? 0) > toLine) break;
      lines.push(this.#text(index).linesBetween(fromLine, toLine));
    }
    return lines.flat();
  }

  entryAt(line: number): Entry | undefined {
    if (this.#file.survey.content === "objects") {
      const holding = [...this.#objectEntries(line, line)];
      return holding.find((entry) => entry.line === line) ?? holding.at(-1);
    }
    const [entry] = this.entries(line, undefined);
    return entry && entry.startLine <= line ? entry : undefined;
  }

  *entries(fromLine: number, window: TimeWindow | undefined): Iterable<Entry> {
    const isWanted = ({ time }: Entry): boolean => !window || (time !== null && holds(window, time));
    if (this.#file.survey.content === "objects") {
      for (const entry of this.#objectEntries(fromLine, Infinity, window)) if (isWanted(entry)) yield entry;
      return;
    }
    for (let index = this.#blockOf(fromLine); index < this.#blocks.length; index++) {
      if (window && !reaches(this.#blocks[index], window)) continue;
      const text = this.#text(index);
      for (const raw of text.entriesFrom(fromLine)) {
        const line = text.line(raw.tellingLine);
        const entry = this.#place(raw, line, this.#kernel.shapeOf(line));
        if (isWanted(entry)) yield entry;
      }
    }
  }

  markAt(time: number): Mark | undefined {
    let [entry] = this.entries(1, { from: time, to: Infinity });
    if (!entry) {
      const nearEnd =
        this.#file.survey.content === "objects"
          ? (this.#file.parts.at(-1)?.linesBefore ?? 0) + 1
          : (this.#blocks.at(-1)?.line ?? 1);
      entry = [...this.entries(nearEnd, undefined)].at(-1);
    }
    return entry && { file: entry.file, line: entry.line, time: entry.time };
  }

  /** Places what a part's own reader found, whose lines count from the start of the part. */
  placeFound(part: Part, { raw, shape, text }: ShapedEntry & { text?: string }): Entry {
    const [line, endLine, tellingLine] = [raw.line, raw.endLine, raw.tellingLine].map((it) => it + part.linesBefore);
    const moved = { ...raw, line: line ?? 0, endLine: endLine ?? 0, tellingLine: tellingLine ?? 0 };
    return this.#place(moved, text ?? this.#text(this.#blockOf(moved.tellingLine)).line(moved.tellingLine), shape);
  }

  /** The objects of the parts that may have a line or a time. In minified JSON, all of them have the first line. */
  *#objectEntries(fromLine: number, toLine: number, window?: TimeWindow): Iterable<Entry> {
    for (const part of this.#file.parts) {
      const { linesBefore, summary } = part;
      if (linesBefore >= toLine || linesBefore + summary.lines + 1 < fromLine) continue;
      if (window && !(summary.window && overlap(summary.window, window))) continue;
      const stored = getOrAdd(this.#objects, part, () => storedObjectsIn(part.read("objects")));
      const first = partitionPoint(stored.length, (at) => linesBefore + stored.objectAt(at).raw.endLine < fromLine);
      for (let at = first; at < stored.length; at++) {
        const found = stored.objectAt(at);
        if (linesBefore + found.raw.line > toLine) break;
        yield this.placeFound(part, found);
      }
    }
  }

  #place(raw: RawEntry, line: string, shape: ShapeId): Entry {
    const { file, clock } = this.#file;
    const entry: Entry = {
      file: file.path,
      line: raw.tellingLine,
      time: settle(raw.stamp, clock),
      startLine: raw.line,
      endLine: raw.endLine,
      text: this.#tellingText(raw, line),
      level: raw.level,
      node: this.#names.writerOf(this.#file, raw.host),
      component: raw.component ?? file.component,
      source: raw.source,
      message: raw.message,
      shape,
    };
    if (raw.about || this.#about.length > 0) entry.about = joinEntities(raw.about ?? [], this.#about);
    return entry;
  }

  /** Minified JSON has all its objects on one line, which tells nothing of any of them. */
  #tellingText({ message }: RawEntry, line: string): string {
    const isMinified = this.#file.survey.content === "objects" && line.length > message.length + MAX_KEY_LENGTH;
    return isMinified ? (message.split("\n", 1)[0] ?? message) : stripAnsi(line);
  }

  #text(index: number): BlockText {
    try {
      return getOrAdd(
        this.#texts,
        index,
        () => new BlockText(this.#rangeOf(index, index + 1), this.#blocks[index]?.line ?? 1, this.#file.survey.prefix),
      );
    } catch (error) {
      throw unreadable(this.#file.file, error);
    }
  }

  #blockOf(line: number): number {
    return this.#lastBlockWhere((block) => block.line <= line);
  }

  #lastBlockWhere(startsInTime: (block: Block) => boolean): number {
    const isBefore = (index: number): boolean => {
      const block = this.#blocks[index];
      return block !== undefined && startsInTime(block);
    };
    return Math.max(0, partitionPoint(this.#blocks.length, isBefore) - 1);
  }

  #rangeOf(fromBlock: number, toBlock: number): ByteRange {
    const { textPath, textSize } = this.#file.survey;
    const offsetOf = (index: number): number => this.#blocks[index]?.offset ?? textSize;
    return { path: textPath, from: offsetOf(fromBlock), to: offsetOf(toBlock) };
  }
}
