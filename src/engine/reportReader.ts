import { join } from "node:path";
import type { RunReports, TestResults } from "./reports";
import { TaskWorkers } from "./taskWorkers";

/** Reads JUnit in a worker, since a history's reports take seconds that the editor's own thread cannot spare. */
export class ReportReader extends TaskWorkers<RunReports, TestResults> {
  constructor(distDir: string) {
    super(join(distDir, "reportWorker.js"), 1);
  }
}
