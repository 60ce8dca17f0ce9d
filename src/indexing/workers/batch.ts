import type { SignatureProblem } from "../../model/signature";
import { causeOf } from "../../run/errors";
import type { PreparedSignature } from "../../signatures/prepared";
import { PackWriter } from "../cache/pack";
import type { PartRecord } from "../cache/runCache";
import type { PartJob } from "../facts";
import type { Scanner } from "../scan/scanner";
import { scanPart } from "../scan/scanPart";

export interface WorkerSetup {
  signatures: readonly PreparedSignature[];
  packFolder: string;
  workerFile: string;
}

export interface BatchResult {
  /** For each job its record, or why its file cannot be read. */
  parts: (PartRecord | string)[];
  /** The pack that the records point to, when the cache would not take it. */
  unsavedPack: Uint8Array | null;
}

export interface Runaway {
  problem: SignatureProblem;
  id: string;
}

export type WorkerReply = BatchResult | Runaway;

/** Scans parts and puts their detail straight into the cache, so that only the summaries pass between threads. */
export function scanBatch(jobs: readonly PartJob[], scanner: Scanner, packFolder: string): BatchResult {
  const pack = new PackWriter();
  const parts = jobs.map((job) => {
    try {
      const { summary, detail } = scanPart(job, scanner);
      const found = job.depth === "full" ? detail : { blocks: detail.blocks };
      return { from: job.from, to: job.to, summary, shelf: pack.add(found) };
    } catch (error) {
      return `Cannot be read: ${causeOf(error)}.`;
    }
  });
  return { parts, unsavedPack: pack.save(packFolder) };
}
