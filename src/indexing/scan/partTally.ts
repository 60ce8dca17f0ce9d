import { settle } from "../../log/clock";
import { TIE_LITERALS, tiesIn } from "../../log/ties";
import type { RawEntry } from "../../model/entry";
import type { Catalogue } from "../../signatures/catalogue";
import { getOrAdd } from "../collections";
import type { PartDetail, PartJob, PartSummary, Writer } from "../facts";
import { packTieKeys } from "../identity/tieKeys";
import { windowAround } from "../windows";
import { BlockList } from "./blockList";
import { BurstFold, isTrouble } from "./bursts";
import { StreamTally } from "./streamTally";
import { TieList } from "./tieList";

const STATES_TIES = new RegExp(TIE_LITERALS.map((literal) => literal.replace(/\W/g, "\\$&")).join("|"));

export interface PartFacts {
  summary: PartSummary;
  detail: PartDetail;
}

/** Gathers the facts of a part from its entries. */
export class PartTally {
  readonly blocks: BlockList;
  readonly ties = new TieList();
  readonly notes: string[] = [];
  timed = 0;
  readonly #job: PartJob;
  readonly #bursts: BurstFold;
  readonly #streams = new Map<string | null, Map<string | null, StreamTally>>();
  #errors = 0;

  constructor(job: PartJob, start: number, catalogue: Catalogue) {
    this.#job = job;
    this.#bursts = new BurstFold(catalogue);
    this.blocks = new BlockList(start);
  }

  /** Takes the entries of a log in file order. */
  addLogEntry(entry: RawEntry, offset: number): void {
    const writer = this.#writerOf(entry);
    const time = this.#add(entry, writer);
    this.blocks.add(offset, entry.line, time ?? NaN);
    if (!isTrouble(entry.level) && !STATES_TIES.test(entry.message)) return;
    for (const tie of tiesIn(entry.message)) this.ties.add(tie, writer, { line: entry.tellingLine, time });
  }

  /** Takes the entries of an objects file in time order. */
  addObjectEntry(entry: RawEntry): void {
    this.#add(entry, this.#writerOf(entry));
  }

  finish(lines: number): PartFacts {
    const streams = [...this.#streams.values()].flatMap((ofHost) => [...ofHost.values()].map((it) => it.finish()));
    const { bursts, overflow } = this.#bursts;
    const ties = this.ties.finish();
    if (overflow > 0)
      this.notes.push("has too many kinds of warnings and errors to tell apart; the rest are only counted");
    return {
      summary: {
        lines,
        timed: this.timed,
        errors: this.#errors,
        window: windowAround(streams.flatMap(({ first, last }) => [first.time, last.time])),
        streams: this.#job.survey.content === "log" ? streams : [],
        hosts: [...new Set(bursts.map(({ host }) => host))],
        tieKeys: packTieKeys(ties),
        nodes: [],
        failures: null,
        problems: [],
        notes: this.notes,
      },
      detail: { blocks: this.blocks.finish(), bursts, ties, objects: [] },
    };
  }

  #add(entry: RawEntry, writer: Writer): number | null {
    const time = settle(entry.stamp, this.#job.clock);
    const errors = entry.level === "error" || entry.level === "fatal" ? 1 : 0;
    // An event in a test's output names the kubelet as its source, but says nothing of the kubelet's own log.
    const { file, survey } = this.#job;
    const stream = this.#streamOf(survey.mayHoldFailures ? { host: null, component: file.component } : writer, entry);
    if (time === null) {
      stream.addUntimed(entry.tellingLine);
    } else {
      stream.add(entry.tellingLine, time, errors);
      this.timed += entry.endLine - entry.line + 1;
    }
    this.#errors += errors;
    this.#bursts.add(entry, writer, time);
    return time;
  }

  #streamOf(writer: Writer, { message }: RawEntry): StreamTally {
    const ofHost = getOrAdd(this.#streams, writer.host, () => new Map<string | null, StreamTally>());
    return getOrAdd(ofHost, writer.component, () => new StreamTally(writer, message));
  }

  #writerOf(entry: RawEntry): Writer {
    return { host: entry.host, component: entry.component ?? this.#job.file.component };
  }
}
