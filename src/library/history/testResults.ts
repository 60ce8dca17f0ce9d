import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { ReportReader } from "../../engine/reportReader";
import type { TestResults } from "../../engine/reports";
import { FetchError } from "../../model/fetchError";
import type { RunSummary } from "../../model/remote";
import { download } from "../../prow/download";
import type { Storage } from "../../prow/storage";
import { explainDiskError } from "../disk";
import { isTestReport } from "../priority";
import { costsOneRun } from "../runPages";
import type { Services } from "../services";

/** Raise it when the results are read differently, so that those remembered are read again. */
const READER_VERSION = 4;
/** A run has up to some dozens of reports, and many runs are read at once. */
const PARALLEL_REPORTS = 3;

type RunResults = TestResults & { hasReports: boolean };

/** What a finished run's JUnit says, downloaded once. Returns null, with a warning, if the bucket withholds it. */
export async function testResultsOf(
  { storage, store }: Services,
  reader: ReportReader,
  summary: RunSummary,
  warnings: string[],
  signal?: AbortSignal,
): Promise<RunResults | null> {
  const { bucket, path, id } = summary.run;
  const read = (): Promise<RunResults> => downloadAndRead(storage, reader, summary, signal);
  try {
    return await store.remembered(`results ${READER_VERSION} ${bucket}/${path}`, read, () => true);
  } catch (error) {
    if (!(error instanceof FetchError) || !costsOneRun(error)) throw explainDiskError(error, tmpdir());
    warnings.push(`The test reports of run ${id} could not be read. ${error.message}`);
    return null;
  }
}

/** Reports go through the disk, so that memory holds only the one being read. */
async function downloadAndRead(
  storage: Storage,
  reader: ReportReader,
  summary: RunSummary,
  signal?: AbortSignal,
): Promise<RunResults> {
  const prefix = `${summary.run.path}/`;
  const { objects } = await storage.list(summary.run.bucket, { prefix, matchGlob: "**/*.xml" }, signal);
  const folder = await mkdtemp(join(tmpdir(), "prowlens-reports-"));
  const reports = objects
    .map((object, index) => ({ object, path: object.name.slice(prefix.length), file: join(folder, String(index)) }))
    .filter(({ path }) => isTestReport(path));
  const limit = pLimit(PARALLEL_REPORTS);
  try {
    const downloads = reports.map(({ object, path, file }) =>
      limit(async () => {
        await writeFile(file, "");
        if (!(await download(storage, object, file, { signal }))) throw new FetchError("server", `${path} is gone.`);
      }),
    );
    // All of them end before the folder is removed, even if one fails.
    await Promise.allSettled(downloads);
    await Promise.all(downloads);
    return { ...(await reader.perform({ reports, result: summary.result }, signal)), hasReports: reports.length > 0 };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
