import assert from "node:assert/strict";
import path from "node:path";
import { openRunFolder } from "../../../src/run/open";
import { findRunsIn } from "../../../src/run/runsIn";
import { fileOf, folderOf, zipOf } from "../../support/folders";

const filesAt = (paths: string[]): Record<string, string> => Object.fromEntries(paths.map((file) => [file, "{}"]));

async function check(paths: string[], expected: string[]): Promise<void> {
  const top = folderOf(filesAt(paths));
  assert.deepEqual(
    await findRunsIn(top),
    expected.map((run) => path.join(top, run)),
  );
}

suite("finding the runs in a folder", () => {
  test("finds a job's runs, at any depth of a bucket's copy", () =>
    check(
      ["logs/job/2/finished.json", "logs/job/1/started.json", "logs/job/latest-build.txt"],
      ["logs/job/1", "logs/job/2"],
    ));

  test("finds build logs that were saved apart", () =>
    check(["green/build-log.txt", "red/build-log.txt"], ["green", "red"]));

  test("finds none inside a run", () => check(["started.json", "a/1/started.json", "a/2/started.json"], []));

  test("takes no step for a run", () =>
    check(["test/build-log.txt", "test/finished.json", "gather/build-log.txt", "gather/finished.json"], []));

  test("several runs are never read as one, from a folder or an archive", async () => {
    const files = filesAt([1, 2, 3, 4].map((id) => `${id}/started.json`));
    for (const source of [folderOf(files), fileOf("runs.zip", await zipOf(files))]) {
      await assert.rejects(openRunFolder(source, folderOf()), /it holds 4 runs\. .*: 1, 2, 3, 4\.$/);
    }
  });
});
