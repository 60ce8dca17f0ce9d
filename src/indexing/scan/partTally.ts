import { settle } from "../../log/clock";
import { TIE_LITERALS } from "../../log/ties";
import { getOrAdd } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import { escapeRegExp } from "../../model/format";
import { isError, isProblem } from "../../model/levels";
import { windowAround } from "../../model/windows";
import type { Catalogue } from "../../signatures/catalogue";
import type { PartDetail, PartJob, PartSummary, Writer } from "../facts";
import { lookupKeys } from "../identity/tieKeys";
import { addTokenHashes, packHashes } from "../identity/tokens";
import { MAX_LINE_BYTES } from "../read/lineReader";
import { BlockList } from "./blockList";
import { BurstFold } from "./bursts";
import { StreamTally } from "./streamTally";
import { TieList } from "./tieList";

export interface PartFacts {
  summary: PartSummary;
  detail: PartDetail;
}

const STATES_TIES = new RegExp(TIE_LITERALS.map(escapeRegExp).join("|"));

/** Gathers the facts of a part from its entries. A skim leaves out the bursts and the ties. */
export class PartTally {
  readonly job: PartJob;
  readonly blocks: BlockList;
  readonly ties = new TieList();
  readonly #bursts: BurstFold;
  readonly #streams = new Map<string | null, Map<string | null, StreamTally>>();
  readonly #tokens = new Set<number>();
  readonly #notes = new Set<string>();
  #timed = 0;
  #errors = 0;

  constructor(job: PartJob, start: number, catalogue: Catalogue) {
    this.job = job;
    this.blocks = new BlockList(start);
    this.#bursts = new BurstFold(catalogue);
  }

  /** Takes the entries of a log in file order. */
  addLogEntry(entry: RawEntry, offset: number): void {
    const writer = this.#writerOf(entry);
    const time = this.#add(entry, writer);
    this.blocks.add(offset, entry.line, time ?? NaN);
    const isTellingTrouble = isProblem(entry.level) && !this.#bursts.isFlooded;
    if (!isTellingTrouble && !STATES_TIES.test(entry.message)) return;
    if (this.job.depth === "skim") addTokenHashes(entry.message, this.#tokens);
    else this.ties.addStatedIn(entry.message, writer, { line: entry.tellingLine, time });
  }

  /** Takes the entries of an objects file in time order. */
  addObjectEntry(entry: RawEntry): void {
    this.#add(entry, this.#writerOf(entry));
  }

  /** The stream of a writer that has had an entry. */
  knownStream(writer: Writer): StreamTally | undefined {
    const { host, component } = this.#ownerOf(writer);
    return this.#streams.get(host)?.get(component);
  }

  /** Counts timed lines that the caller added to their stream and to the blocks itself. */
  countRoutine(lines: number, errors: number): void {
    this.#timed += lines;
    this.#errors += errors;
  }

  noteCutLines(): void {
    this.#notes.add(`has lines over ${MAX_LINE_BYTES >> 20} MiB, of which only the start is read`);
  }

  /** `kernelTokens` are those of the lines that were not parsed, or null when there were too many. */
  finish(lines: number, kernelTokens: Uint32Array | null = new Uint32Array()): PartFacts {
    const streams = [...this.#streams.values()].flatMap((ofHost) => [...ofHost.values()].map((it) => it.finish()));
    const { bursts } = this.#bursts;
    const { ties, handovers } = this.ties.finish();
    if (this.ties.isCut) this.#notes.add("names too many pods and containers to keep, so some are not linked");
    for (const key of new Set(ties.flatMap(({ tie }) => lookupKeys(tie)))) addTokenHashes(key, this.#tokens);
    const writers = this.job.depth === "skim" ? streams : bursts;
    return {
      summary: {
        lines,
        timed: this.#timed,
        errors: this.#errors,
        window: windowAround(streams.flatMap(({ first, last }) => [first.time, last.time])),
        streams: this.job.survey.content === "log" ? streams : [],
        hosts: [...new Set(writers.map(({ host }) => host))],
        tieTokens: kernelTokens && packHashes(kernelTokens, this.#tokens),
        nodes: [],
        handovers,
        failures: null,
        problems: [],
        notes: [...this.#notes],
      },
      detail: { blocks: this.blocks.finish(), bursts, ties, objects: [] },
    };
  }

  #add(entry: RawEntry, writer: Writer): number | null {
    const time = settle(entry.stamp, this.job.clock);
    const errors = isError(entry.level) ? 1 : 0;
    const owner = this.#ownerOf(writer);
    const ofHost = getOrAdd(this.#streams, owner.host, () => new Map<string | null, StreamTally>());
    const stream = getOrAdd(ofHost, owner.component, () => new StreamTally(owner, entry.message));
    if (time === null) {
      stream.addUntimed(entry.tellingLine);
    } else {
      stream.add(entry.tellingLine, time, 1, errors);
      this.#timed += entry.endLine - entry.line + 1;
    }
    this.#errors += errors;
    if (this.job.depth === "full") this.#bursts.add(entry, writer, time);
    return time;
  }

  /** An event in a test's output names the kubelet as its source, but says nothing of the kubelet's own log. */
  #ownerOf(writer: Writer): Writer {
    return this.job.survey.quotesOthers ? { host: null, component: this.job.file.component } : writer;
  }

  #writerOf(entry: RawEntry): Writer {
    return { host: entry.host, component: entry.component ?? this.job.file.component };
  }
}
