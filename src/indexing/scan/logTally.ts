import { escapeRegExp } from "es-toolkit";
import { settle } from "../../log/clock";
import { TIE_LITERALS } from "../../log/ties";
import type { RawEntry, ShapeId } from "../../model/entry";
import type { PartJob } from "../facts";
import { longHash, quickHash } from "../hash";
import { addTokenHashes, sortedHashes } from "../identity/tokens";
import { HANDOVER, HIT, LEVEL_MASK, TIE, WARNING_LEVEL } from "../kernel/flags";
import { type ByteRange, lineIn } from "../read/lineReader";
import { handoversIn } from "./handovers";
import { FOR_EPISODES, FOR_TIES } from "./notables";
import { type KnownWriter, type PartFacts, PartTally } from "./partTally";
import type { Scanner } from "./scanner";
import { LEVELS, timeOrNull } from "./shapeTable";
import type { Stretch } from "./stretch";

const STATES_TIES = new RegExp(TIE_LITERALS.map(escapeRegExp).join("|"));
/** Errors often state ties too, but the pods of a flood are known from other lines. */
const MAX_TIE_ERRORS = { ofShape: 2000, ofPart: 20_000 };

/** Counts the entries of a part of a log, and lists those that a question may want parsed. */
export class LogTally extends PartTally {
  readonly #scanner: Scanner;
  readonly #tokens = new Set<number>();
  readonly #tieMessages = new Set<number>();
  readonly #tieErrors: number[] = [];
  #allTieErrors = 0;

  constructor(job: PartJob, scanner: Scanner) {
    super(job, scanner.kernel);
    this.#scanner = scanner;
    scanner.kernel.run.clearTokens();
  }

  /** Takes a line of the kernel's chunk that is a whole entry, and has been counted. */
  addNotableLine(stretch: Stretch, index: number, writer: KnownWriter): void {
    const { run, chunk, starts, messages, literalSums, times, lineRows, kinds } = this.#scanner.kernel;
    const flags = this.#scanner.kernel.flags[index] ?? 0;
    const start = starts[index] ?? 0;
    const next = starts[index + 1] ?? 0;
    const time = times[index] ?? NaN;
    const row = lineRows[index] ?? 0;
    const offset = stretch.chunkOffset + start;
    const line = stretch.lineOffset + index;
    const hash = run.hashOfMessage(index);
    const isTrouble = ((kinds[index] ?? 0) & LEVEL_MASK) >= WARNING_LEVEL;
    const tie = this.#tieRole((flags & TIE) !== 0, isTrouble, row, hash);
    if (tie === "new") run.addTokensOf(index);
    const roles = (isTrouble || (flags & HIT) !== 0 ? FOR_EPISODES : 0) | (tie ? FOR_TIES : 0);
    const variant = literalSums[index] ?? 0;
    this.notables.add(roles, { offset, length: next - start, line, time: timeOrNull(time), row, variant, hash });
    if ((flags & HANDOVER) !== 0)
      this.#addHandovers(lineIn(chunk, start + (messages[index] ?? 0), next - 1), writer, time);
  }

  /** Takes an entry that the plain reader read. */
  addEntry(entry: RawEntry, shape: ShapeId, { from, to }: Omit<ByteRange, "path">): void {
    const { message, tellingLine: line } = entry;
    const writer = this.writerOf(entry, message);
    const time = settle(entry.stamp, this.job.clock);
    const level = LEVELS.indexOf(entry.level);
    const row = this.add(writer, line, time ?? NaN, level, shape);
    this.blocks.add(from, entry.line, time ?? NaN);
    if (time !== null) this.timed += entry.endLine - entry.line + 1;

    const isTrouble = level >= WARNING_LEVEL;
    const signature = this.#scanner.catalogue.match(message, writer.component)?.signature.id;
    const statesTies = STATES_TIES.test(message);
    if (!isTrouble && signature === undefined && !statesTies) return;
    const hash = longHash(`${JSON.stringify(entry.about)} ${message}`);
    const tie = this.#tieRole(statesTies, isTrouble, row, hash);
    if (tie === "new") addTokenHashes(message, this.#tokens);
    const roles = (isTrouble || signature !== undefined ? FOR_EPISODES : 0) | (tie ? FOR_TIES : 0);
    const variant = signature === undefined ? 0 : quickHash(signature) >>> 16;
    this.notables.add(roles, { offset: from, length: to - from, line, time, row, variant, hash });
    if (statesTies) this.#addHandovers(message, writer, time ?? NaN);
  }

  override finish(lines: number, to: number): PartFacts {
    const facts = super.finish(lines, to);
    const ofKernel = this.#scanner.kernel.tokens();
    if (ofKernel) facts.detail.tokens = sortedHashes(ofKernel, this.#tokens);
    return facts;
  }

  #tieRole(statesTies: boolean, isTrouble: boolean, row: number, hash: number): "new" | "repeat" | null {
    if (!statesTies && !isTrouble) return null;
    if (this.#tieMessages.has(hash)) return "repeat";
    if (!statesTies) {
      const ofShape = this.#tieErrors[row] ?? 0;
      if (ofShape >= MAX_TIE_ERRORS.ofShape || this.#allTieErrors++ >= MAX_TIE_ERRORS.ofPart) return null;
      this.#tieErrors[row] = ofShape + 1;
      this.#tieMessages.add(hash);
    }
    return "new";
  }

  #addHandovers(message: string, writer: KnownWriter, time: number): void {
    if (!Number.isNaN(time)) this.handovers.push(...handoversIn(message, writer, time));
  }
}
