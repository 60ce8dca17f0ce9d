import { rmSync } from "node:fs";
import { join } from "node:path";
import { related } from "../../src/analysis/related/related";
import { triage } from "../../src/analysis/triage";
import { indexRun } from "../../src/indexing/indexRun";
import type { RunIndex } from "../../src/indexing/runIndex";
import type { Cause } from "../../src/model/answers";
import type { Catalogue } from "../../src/signatures/catalogue";
import { compileCatalogue } from "../../src/signatures/compile";
import { DISTURBANCES, type Disturbed } from "./disturb";
import type { Report } from "./report";
import { causeLines, type Line, lineMatcher, readTruth, type Truth } from "./truth";

export interface Scoring {
  report: Report;
  catalogue: Catalogue;
  scratch: string;
}

export async function scoreRecorded(folder: string, scoring: Scoring): Promise<void> {
  const truths = readTruth(folder);
  const healthy = truths.find(({ symptom }) => symptom === null);
  for (const truth of truths) {
    const root = join(folder, truth.run);
    const index = await open(root, scoring);
    const { causes } = triage(index);
    scoreLinks(index, root, truth, scoring.report);
    if (!truth.symptom) {
      scoring.report.check("the healthy run has no cause", causes.length === 0, truth.run);
      continue;
    }
    scoreFirstCause(index, root, truth, causes[0], scoring.report);
    await scoreWithoutSignatures(index, root, truth, scoring);
    if (healthy) await scoreDisturbed(root, truth, join(folder, healthy.run), scoring);
  }
}

export function open(root: string, { catalogue, scratch }: Scoring): Promise<RunIndex> {
  return indexRun(root, { catalogue, cacheDir: join(scratch, "cache") });
}

function scoreFirstCause(index: RunIndex, root: string, truth: Truth, cause: Cause | undefined, report: Report): void {
  const matches = lineMatcher(root);
  const faults = faultsOf(root, truth, cause);
  report.check("first cause: node, title, root, no decoy", faults.length === 0, `${truth.run}: ${faults.join("; ")}`);
  const hasBest = cause?.evidence.some((place) => truth.bestCause && matches(place, truth.bestCause)) ?? false;
  report.check("bestCause is in the evidence", hasBest, truth.run, 0.9);
  const firstFive = truth.symptom ? related(index, truth.symptom.file, truth.symptom.line).slice(0, 5) : [];
  report.check("a cause line is in the failure's first five related", holdsCause(root, truth, firstFive), truth.run);
}

export function faultsOf(root: string, truth: Truth, cause: Cause | undefined, disturbed?: Disturbed): string[] {
  if (!cause) return ["no cause"];
  const matches = lineMatcher(root);
  const evidence = cause.evidence.map((place) => disturbed?.original(place) ?? place);
  const node = truth.node && (disturbed?.node(truth.node) ?? truth.node);
  // A decoy's text may come again as a true symptom, as start-up noise does, so only its own line counts.
  const decoy = evidence.find((place) =>
    truth.decoys.some((one) => matches(place, one) && !holdsCause(root, truth, [place])),
  );
  return [
    cause.node === node ? "" : `node ${cause.node}`,
    new RegExp(truth.diagnosis ?? "", "i").test(cause.title) ? "" : `title "${cause.title}"`,
    holdsCause(root, truth, evidence.slice(0, 1)) ? "" : `root ${evidence[0]?.file}:${evidence[0]?.line}`,
    decoy ? `decoy ${decoy.file}:${decoy.line}` : "",
  ].filter(Boolean);
}

export function holdsCause(root: string, truth: Truth, places: Line[]): boolean {
  const matches = lineMatcher(root);
  const labelled = causeLines(truth);
  return places.some((place) => labelled.some((line) => matches(place, line)));
}

function scoreLinks(index: RunIndex, root: string, truth: Truth, report: Report): void {
  const matches = lineMatcher(root);
  for (const { from, to } of truth.links) {
    const found = related(index, from.file, from.line).slice(0, 10);
    const detail = `${truth.run} ${from.file}:${from.line} -> ${to.file}:${to.line}`;
    report.check(
      "links among the first ten related",
      found.some((place) => matches(place, to)),
      detail,
      0.9,
    );
  }
}

/** Removes every signature that matches a cause line, and then whichever wins in its place, until none does. */
async function scoreWithoutSignatures(index: RunIndex, root: string, truth: Truth, scoring: Scoring): Promise<void> {
  const entries = causeLines(truth).flatMap(({ file, line }) => index.entryAt(file, line) ?? []);
  let { catalogue } = scoring;
  for (;;) {
    const ids = new Set(
      entries.flatMap(({ message, component }) => catalogue.match(message, component)?.signature.id ?? []),
    );
    if (ids.size === 0) break;
    catalogue = compileCatalogue(catalogue.signatures.filter(({ id }) => !ids.has(id)));
  }
  const { causes } = triage(await open(root, { ...scoring, catalogue }));
  const found = holdsCause(
    root,
    truth,
    causes.slice(0, 3).flatMap(({ evidence }) => evidence),
  );
  scoring.report.check(
    "without the fault's signatures, a cause line is in the first three causes",
    found,
    truth.run,
    0.5,
  );
}

async function scoreDisturbed(root: string, truth: Truth, healthy: string, scoring: Scoring): Promise<void> {
  for (const [position, [name, disturb]] of Object.entries(DISTURBANCES).entries()) {
    const copy = join(scoring.scratch, `copy-${position}`, truth.run);
    const disturbed = disturb(root, copy, truth, healthy);
    const faults = faultsOf(root, truth, triage(await open(copy, scoring)).causes[0], disturbed);
    scoring.report.check(`first cause holds with ${name}`, faults.length === 0, `${truth.run}: ${faults.join("; ")}`);
    rmSync(copy, { recursive: true });
  }
}
