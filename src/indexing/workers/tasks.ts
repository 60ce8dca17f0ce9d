import type { Skipped } from "../../model/run";
import type { SignatureProblem } from "../../model/signature";
import { causeOf } from "../../run/errors";
import type { PreparedSignature } from "../../signatures/prepared";
import { type BurstQuery, burstsIn } from "../ask/bursts";
import { findIn, type PartFinds } from "../ask/finds";
import type { SearchQuery } from "../ask/hits";
import { type StoredPart, unreadable } from "../ask/storedPart";
import { type TieAsk, tiesAskedFor } from "../ask/ties";
import type { PartRecord } from "../cache/runCache";
import type { Burst, PartJob, SeenTie, Survey, Verdicts } from "../facts";
import { piecesOf } from "../scan/objectPieces";
import { verdictsIn } from "../scan/scanPart";
import { type OpenedFile, surveyOf } from "../survey";
import type { Ticket } from "./ticket";
import type { Workshop } from "./workshop";

export interface WorkerSetup {
  signatures: readonly PreparedSignature[];
  packFolder: string;
  kernelFile: string;
}

/** A part's scan, or the reading of a whole file for its failures. */
export type ScanJob = PartJob & { wants: "parts" | "verdicts" };

/** For each task: one of its inputs, what they all share, and the result for one. */
export interface Tasks {
  survey: [OpenedFile, null, Survey | Skipped];
  /** A string says why the file cannot be read. */
  scan: [ScanJob, null, PartRecord[] | Verdicts | string];
  bursts: [StoredPart, BurstQuery, Burst[]];
  entries: [StoredPart, SearchQuery, PartFinds];
  ties: [TieAsk, null, SeenTie[]];
}

export interface Order<Name extends keyof Tasks = keyof Tasks> {
  name: Name;
  inputs: readonly Tasks[Name][0][];
  shared: Tasks[Name][1];
}

export interface Runaway {
  problem: SignatureProblem;
  id: string;
}

/** A worker leaves it unanswered if another thread has claimed the ticket. */
export type WorkerOrder = Order & { ticket: Ticket };
export type WorkerReply = { results: unknown[] } | { error: string } | Runaway;

interface Task<Name extends keyof Tasks> {
  run(input: Tasks[Name][0], shared: Tasks[Name][1], workshop: Workshop): Tasks[Name][2];
  /** A rough guess, by which work is shared out. */
  ms(input: Tasks[Name][0], shared: Tasks[Name][1]): number;
}

const MS_PER_FILE = 0.1;
const MS_PER_MB = { scan: 1.5, objects: 30, verdicts: 10, failed: 400, search: 0.25, perId: 0.03 };
/** The output of failed tests is slow to read, and may be all of a short log but only a small part of a long one. */
const MOST_MS_OF_FAILED = 200;
const MS_PER_ENTRY = { parsed: 0.04, searched: 0.002 };

const TASKS: { [Name in keyof Tasks]: Task<Name> } = {
  survey: { run: surveyOf, ms: () => MS_PER_FILE },
  scan: {
    run({ wants, ...job }, _, workshop) {
      try {
        if (wants === "verdicts") return verdictsIn(job);
        return Array.from(job.survey.content === "objects" ? piecesOf(job) : [job], (piece) => workshop.scan(piece));
      } catch (error) {
        return `Cannot be read: ${causeOf(error)}.`;
      }
    },
    ms: ({ from, to, wants, survey }) =>
      wants === "verdicts"
        ? msOfScan(to - from, wants) + Math.min(((to - from) / 1e6) * MS_PER_MB.failed, MOST_MS_OF_FAILED)
        : msOfScan(to - from, survey.content),
  },
  bursts: {
    run: (part, query, workshop) => reading(part, () => burstsIn(part, query, workshop)),
    ms: ({ notable }, { perShape }) => MS_PER_FILE + Math.min(notable.episodes, perShape * 20) * MS_PER_ENTRY.parsed,
  },
  entries: {
    run: (part, query, workshop) => reading(part, () => findIn(part, query, workshop)),
    ms: ({ job }, { ids }) =>
      MS_PER_FILE +
      ((job.to - job.from) / 1e6) * (MS_PER_MB.search + Math.min(ids.length * MS_PER_MB.perId, MS_PER_MB.objects)),
  },
  ties: {
    run: (ask, _, workshop) => reading(ask.part, () => tiesAskedFor(ask, workshop)),
    ms: ({ part, keys }) => MS_PER_FILE + part.notable.ties * MS_PER_ENTRY[keys ? "searched" : "parsed"],
  },
};

export function perform<Name extends keyof Tasks>(order: Order<Name>, workshop: Workshop): Tasks[Name][2][] {
  return order.inputs.map((input) => TASKS[order.name].run(input, order.shared, workshop));
}

export function msOf<Name extends keyof Tasks>(name: Name, input: Tasks[Name][0], shared: Tasks[Name][1]): number {
  return TASKS[name].ms(input, shared);
}

export function msOfScan(bytes: number, kind = "log"): number {
  return MS_PER_FILE + (bytes / 1e6) * MS_PER_MB[kind === "objects" || kind === "verdicts" ? kind : "scan"];
}

function reading<Result>({ job }: StoredPart, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw unreadable(job.file, error);
  }
}
