// The score with each weight, edge, lead and inferred clue removed in turn.
import { join } from "node:path";
import { findCauses } from "../../src/analysis/causes/causes";
import { SET_UP_LEADS } from "../../src/analysis/causes/investigate";
import { RULES } from "../../src/analysis/ranking/edges";
import { WEIGHTS } from "../../src/analysis/ranking/weights";
import { triage } from "../../src/analysis/triage";
import type { RunIndex } from "../../src/indexing/runIndex";
import type { Triage } from "../../src/model/answers";
import type { Catalogue } from "../../src/signatures/catalogue";
import type { CorpusRun } from "../support/corpus";
import { isRight, judge } from "../support/truth";
import { catalogueWithoutCauses, open, type Scoring } from "./scoring";

interface Opened {
  run: CorpusRun;
  index: RunIndex;
  isBare: boolean;
  failures: Triage["failures"];
}

/** A tie goes when it counts for nothing, and a factor when it changes nothing. */
const NEUTRAL = { tie: 0, discount: 1, bonus: 1 };

export async function scoreWeights({ runs, catalogue, cacheDir }: Scoring): Promise<void> {
  const bare = { catalogue: catalogueWithoutCauses(), cacheDir: join(cacheDir, "bare") };
  const openAll = async (): Promise<Opened[]> => {
    const opened: Opened[] = [];
    for (const run of runs) {
      for (const setting of [{ catalogue, cacheDir }, bare]) {
        const index = await open(run.root, setting);
        opened.push({ run, index, isBare: setting === bare, failures: (await triage(index)).failures });
      }
    }
    return opened;
  };
  const withAllEdges = await openAll();
  const measure = async (name: string, opened = withAllEdges): Promise<void> => {
    const counts = { right: 0, roots: 0, high: 0, causes: 0 };
    for (const { run, index, isBare, failures } of opened) {
      // A new baseline that knows nothing keeps the earlier answer from being reused.
      const causes = await findCauses(index, () => undefined);
      if (!isBare) counts.causes += causes.length;
      for (const truth of run.labels.filter(({ symptom }) => symptom)) {
        const verdict = judge(run.root, truth, { failures, causes });
        if (isBare) counts.roots += Number(!verdict.faults.cause && !verdict.faults.root);
        else if (isRight(verdict)) {
          counts.right++;
          counts.high += Number(verdict.cause?.confidence === "high");
        }
      }
    }
    printRow(name, Object.values(counts));
  };

  console.log();
  printRow("without", ["right", "bare roots", "right, high", "causes shown"]);
  await measure("nothing");
  for (const [group, neutral] of Object.entries(NEUTRAL)) {
    const weights: Record<string, number> = WEIGHTS[group as keyof typeof NEUTRAL];
    for (const [name, weight] of Object.entries(weights)) {
      weights[name] = neutral;
      await measure(`${group}.${name}`);
      weights[name] = weight;
    }
  }
  for (const [place, rule] of [...RULES.entries()]) {
    RULES.splice(place, 1);
    // An open run remembers which of its clues lead to which.
    await measure(`edge.${rule[0]}`, await openAll());
    RULES.splice(place, 0, rule);
  }
  for (const [place, lead] of [...SET_UP_LEADS.entries()]) {
    SET_UP_LEADS.splice(place, 1);
    await measure(lead.name);
    SET_UP_LEADS.splice(place, 0, lead);
  }
  for (const { id, patterns, components } of catalogue.signatures) {
    if (patterns.length > 0 || components.length > 0) continue;
    const restore = [catalogue, bare.catalogue].map((one) => mute(one, id));
    await measure(id);
    for (const undo of restore) undo();
  }
}

function mute(catalogue: Catalogue, muted: string): () => void {
  const { get } = catalogue;
  catalogue.get = (id) => (id === muted ? undefined : get.call(catalogue, id));
  return () => (catalogue.get = get);
}

function printRow(name: string, cells: (string | number)[]): void {
  console.log(name.padEnd(28) + cells.map((cell) => String(cell).padStart(14)).join(""));
}
