import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { indexRun } from "../../src/indexing/indexRun";
import type { RunIndex } from "../../src/indexing/runIndex";
import type { Catalogue } from "../../src/signatures/catalogue";
import { compileCatalogue } from "../../src/signatures/compile";
import { builtInSignatures } from "../support/catalogue";
import type { CorpusRun } from "../support/corpus";
import { builtKernel } from "../support/kernel";
import type { Report } from "./report";

/** What each section of the score works with. */
export interface Scoring {
  runs: readonly CorpusRun[];
  report: Report;
  catalogue: Catalogue;
  cacheDir: string;
}

const PROJECT = resolve(__dirname, "../..");
const INDEXING_LAYERS = ["model", "log", "signatures", "failures", "run", "indexing"];

export async function open(
  root: string,
  { catalogue, cacheDir }: Pick<Scoring, "catalogue" | "cacheDir">,
): Promise<RunIndex> {
  return indexRun(root, { catalogue, cacheDir, kernelFile: await builtKernel() });
}

export const builtInCatalogue = (): Catalogue => compileCatalogue(builtInSignatures());

/** A signature without patterns matches no line: it only words what a detector infers, so it stays. */
export const catalogueWithoutCauses = (): Catalogue =>
  compileCatalogue(builtInSignatures().filter(({ role, patterns }) => role !== "cause" || patterns.length === 0));

/** Indexes are kept until the code that writes them changes, so that a change to the ranking is scored at once. */
export function lastingCacheDir(): string {
  const hash = createHash("sha256");
  for (const layer of INDEXING_LAYERS) {
    for (const entry of readdirSync(join(PROJECT, "src", layer), { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
    }
  }
  const caches = join(PROJECT, "out", "score");
  const cacheDir = join(caches, hash.digest("hex").slice(0, 12));
  if (!existsSync(cacheDir)) rmSync(caches, { recursive: true, force: true });
  mkdirSync(cacheDir, { recursive: true });
  return cacheDir;
}

export const nameOf = ({ set, name }: CorpusRun) => `${set} ${name.slice(-6)}`;

/** The labels of a run that name a failure. */
export const failuresOf = ({ labels }: CorpusRun) => labels.filter(({ symptom }) => symptom);
