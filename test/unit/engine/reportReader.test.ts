import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ReportReader } from "../../../src/engine/reportReader";
import type { RunReports } from "../../../src/engine/reports";
import { junitOf } from "../../support/bucketScenarios";
import { DIST_DIR } from "../../support/engine";
import { emptyFolder } from "../../support/run";

function reportOf(test: string): RunReports {
  const file = join(emptyFolder(), "junit.xml");
  writeFileSync(file, junitOf({ [test]: null }));
  return { reports: [{ path: "junit.xml", file }], result: "SUCCESS" };
}

suite("reading reports in a worker", () => {
  let reader: ReportReader;
  setup(() => (reader = new ReportReader(DIST_DIR)));
  teardown(() => reader.close());

  test("a cancelled read does not answer for the next one", async () => {
    const cancel = new AbortController();
    const [first, second] = [reader.perform(reportOf("first"), cancel.signal), reader.perform(reportOf("second"))];
    setImmediate(() => cancel.abort());
    await assert.rejects(first, { name: "AbortError" });
    assert.deepEqual((await second).passed, ["second"]);
  });

  test("a read that fails costs only itself", async () => {
    const gone = { reports: [{ path: "junit.xml", file: join(emptyFolder(), "gone.xml") }], result: null };
    await assert.rejects(reader.perform(gone), /ENOENT/);
    assert.deepEqual((await reader.perform(reportOf("next"))).passed, ["next"]);
  });
});
