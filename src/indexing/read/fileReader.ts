import { stripAnsi } from "../../log/ansi";
import { settle } from "../../log/clock";
import { partitionPoint, RecentValues } from "../../model/collections";
import type { Entity, Entry, Mark, RawEntry, TimeWindow } from "../../model/entry";
import { holds, overlap } from "../../model/windows";
import { causeOf } from "../../run/errors";
import type { Block } from "../facts";
import { podEntities } from "../merge/episodes";
import type { NodeNames } from "../merge/nodeNames";
import { shapeOf } from "../merge/shapeOf";
import { joinEntities } from "../scan/bursts";
import type { ScannedFile } from "../scannedFile";
import { BlockText } from "./blockText";
import type { ByteRange } from "./lineReader";
import type { ByteSearch } from "./search";

const BLOCKS_KEPT = 4;
/** How much more than its message the line of an object may hold: a key, or the other columns of a table. */
const MAX_KEY_LENGTH = 2000;

/** Reads the lines and entries of one file back from disk. */
export class FileReader {
  readonly #file: ScannedFile;
  readonly #names: NodeNames;
  readonly #about: Entity[];
  readonly #blocks: Block[];
  readonly #texts = new RecentValues<number, BlockText>(BLOCKS_KEPT);
  #objects: Entry[] | undefined;

  constructor(file: ScannedFile, names: NodeNames) {
    this.#file = file;
    this.#names = names;
    this.#about = podEntities(file.file);
    this.#blocks = file.parts
      .filter(({ summary }) => summary.lines > 0)
      .flatMap((part) => part.read("blocks").map((block) => ({ ...block, line: block.line + part.linesBefore })));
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
      const holding = this.#objectEntries().filter((entry) => entry.startLine <= line && line <= entry.endLine);
      return holding.find((entry) => entry.line === line) ?? holding.at(-1);
    }
    const [entry] = this.entries(line, undefined);
    return entry && entry.startLine <= line ? entry : undefined;
  }

  *entries(fromLine: number, window: TimeWindow | undefined): Iterable<Entry> {
    const isWanted = ({ time }: Entry): boolean => !window || (time !== null && holds(window, time));
    if (this.#file.survey.content === "objects") {
      yield* this.#objectEntries().filter((entry) => entry.endLine >= fromLine && isWanted(entry));
      return;
    }
    for (let index = this.#blockOf(fromLine); index < this.#blocks.length; index++) {
      if (window && !reaches(this.#blocks[index], window)) continue;
      const text = this.#text(index);
      for (const raw of text.entriesFrom(fromLine)) {
        const entry = this.#place(raw, text);
        if (isWanted(entry)) yield entry;
      }
    }
  }

  markAt(time: number): Mark | undefined {
    let [entry] = this.entries(1, { from: time, to: Infinity });
    if (!entry) {
      const nearEnd = this.#file.survey.content === "objects" ? 1 : (this.#blocks.at(-1)?.line ?? 1);
      entry = [...this.entries(nearEnd, undefined)].at(-1);
    }
    return entry && { file: entry.file, line: entry.line, time: entry.time };
  }

  *find(search: ByteSearch, window: TimeWindow | undefined): Iterable<Entry> {
    const isWanted = ({ time }: Entry): boolean => !window || time === null || holds(window, time);
    if (this.#file.survey.content === "objects") {
      const matches = ({ message, text, about = [] }: Entry): boolean =>
        search.isIn(message) || search.isIn(text) || about.some(({ value }) => search.isIn(value));
      yield* this.#objectEntries().filter((entry) => isWanted(entry) && matches(entry));
      return;
    }
    let lastLine = 0;
    for (const offset of this.#hits(search, window)) {
      const text = this.#text(this.#lastBlockWhere((block) => block.offset <= offset));
      const line = text.lineAt(offset);
      const raw = line > lastLine ? text.entryAt(line) : undefined;
      if (!raw) continue;
      lastLine = raw.endLine;
      const entry = this.#place(raw, text);
      if (isWanted(entry)) yield entry;
    }
  }

  *#hits(search: ByteSearch, window: TimeWindow | undefined): Iterable<number> {
    const isWanted = (block: Block | undefined): boolean =>
      block !== undefined && (!window || block.hasUntimed || reaches(block, window));
    for (let from = 0; from < this.#blocks.length; from++) {
      let to = from;
      while (isWanted(this.#blocks[to])) to++;
      try {
        if (to > from) yield* search.offsetsIn(this.#rangeOf(from, to));
      } catch (error) {
        throw this.#unreadable(error);
      }
      from = to;
    }
  }

  #objectEntries(): Entry[] {
    return (this.#objects ??= this.#file.parts
      .flatMap((part) => part.read("objects"))
      .map((raw) => this.#place(raw, this.#text(this.#blockOf(raw.tellingLine)))));
  }

  #place(raw: RawEntry, text: BlockText): Entry {
    const { file, clock } = this.#file;
    const entry: Entry = {
      file: file.path,
      line: raw.tellingLine,
      time: settle(raw.stamp, clock),
      startLine: raw.line,
      endLine: raw.endLine,
      text: this.#tellingText(raw, text.line(raw.tellingLine)),
      level: raw.level,
      node: this.#names.writerOf(this.#file, raw.host),
      component: raw.component ?? file.component,
      source: raw.source,
      message: raw.message,
      shape: shapeOf(raw),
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
      return this.#texts.get(
        index,
        () => new BlockText(this.#rangeOf(index, index + 1), this.#blocks[index]?.line ?? 1),
      );
    } catch (error) {
      throw this.#unreadable(error);
    }
  }

  #unreadable(error: unknown): Error {
    const message = `${this.#file.file.path} can no longer be read: ${causeOf(error)}. Refresh or reopen the run.`;
    return new Error(message, { cause: error });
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

function reaches(block: Block | undefined, window: TimeWindow): boolean {
  const { earliest = null, latest = null } = block ?? {};
  return earliest !== null && latest !== null && overlap({ from: earliest, to: latest }, window);
}
