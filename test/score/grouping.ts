import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Library } from "../../src/library/library";
import type { CauseGroup } from "../../src/model/across";
import { type Bucket, startBucket } from "../support/bucket";
import { putRun } from "../support/bucketRuns";
import { runAt } from "../support/bucketScenarios";
import { jobLink, pullLink, putTake } from "../support/bucketTakes";
import type { CorpusRun } from "../support/corpus";
import { DIST_DIR } from "../support/engine";
import { takeOf } from "../support/takes";
import type { Truth } from "../support/truth";
import { DISTURBANCES } from "./disturb";
import { healthyRunOf } from "./robustness";
import { failuresOf, nameOf, type Scoring } from "./scoring";

interface Take {
  run: CorpusRun;
  take: number;
  id: string;
  pull: number;
}

const JOB = "pull-recorded";
const TAKES = 3;
/** They fill the newest runs, so that a pull request is judged by those and by the runs just before its own. */
const PASSES = 25;

/**
 * Serves three takes of each failed run as pull requests of one job. Takes of one fault must share a group and be seen
 * elsewhere, and different faults must do neither.
 */
export async function scoreGrouping({ runs, report }: Scoring): Promise<void> {
  const bucket = await startBucket();
  const scratch = mkdtempSync(join(tmpdir(), "prowlens-score-"));
  try {
    const takes = serve(bucket, runs, scratch);
    const env = { STORAGE_EMULATOR_HOST: bucket.url };
    const library = new Library({ home: join(scratch, "store"), distDir: DIST_DIR, env });
    const job = await library.resolve(jobLink(JOB));
    if (job.kind !== "job") throw new Error("The job's link leads to no job.");
    const { causes } = await library.causes(job, { limit: takes.length + PASSES });

    const faults = takes.flatMap((take) =>
      failuresOf(take.run).map((truth) => ({ ...take, truth, groups: groupsOf(take, truth, causes) })),
    );
    const describe = ({ run, take, groups }: (typeof faults)[number]) =>
      `${nameOf(run)} take ${take} (${groups.map(({ title }) => title).join("; ") || "no cause"})`;
    faults.forEach((one, position) => {
      for (const other of faults.slice(position + 1)) {
        const isTogether = one.groups.some((group) => other.groups.includes(group));
        const detail = `${describe(one)} and ${describe(other)}`;
        if (one.truth === other.truth) report.check("two takes of one fault are together", isTogether, detail, 0.95);
        else if (one.take === other.take) report.check("two different faults are apart", !isTogether, detail, 0.99);
      }
    });

    for (const { run, take, pull } of takes.filter(({ take }) => take !== 1)) {
      const target = await library.resolve(pullLink(pull));
      if (target.kind !== "pull") throw new Error("The link leads to no pull request.");
      const [row] = (await library.triagePull(target)).jobs;
      const [isSeen, detail] = [row?.verdict === "seen-elsewhere", `${nameOf(run)}: ${row?.reason}`];
      if (take === 0)
        report.check("a pull request with a fault's first take is not seen elsewhere", !isSeen, detail, 0.95);
      else report.check("a pull request with a fault's last take is seen elsewhere", isSeen, detail, 0.95);
    }
  } finally {
    await bucket.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The last take also has the lines of the set's healthy run mixed in, so that it differs in more than names. */
function serve(bucket: Bucket, runs: readonly CorpusRun[], scratch: string): Take[] {
  const takes: Take[] = [];
  for (const run of runs) {
    const [truth] = failuresOf(run);
    if (!truth) continue;
    const mixed = join(scratch, run.name);
    const isMixed = DISTURBANCES["the healthy run mixed in"]?.(run.root, mixed, truth, healthyRunOf(run.set)?.root);
    for (let take = 0; take < TAKES; take++) {
      const pull = takes.length + 1;
      const files = takeOf(isMixed && take === TAKES - 1 ? mixed : run.root, take);
      takes.push({ run, take, pull, id: putTake(bucket, JOB, pull, files, pull).split("/").at(-1) ?? "" });
    }
  }
  for (let pull = takes.length + 1; pull <= takes.length + PASSES; pull++)
    putRun(bucket, { ...runAt(JOB, ".", pull), pull });
  return takes;
}

function groupsOf({ id, run }: Take, { test = "" }: Truth, causes: CauseGroup[]): CauseGroup[] {
  const isOnlyFault = failuresOf(run).length === 1;
  return causes.filter(
    ({ runs, tests }) => runs.includes(id) && (isOnlyFault || tests.some((name) => name.includes(test))),
  );
}
