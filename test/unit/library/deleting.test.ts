import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stopDownloadsInto } from "../../../src/library/underWay";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun } from "../../support/bucketRuns";

suite("deleting a run while it is fetched", () => {
  const world = new BucketWorld();
  const put = (): string => putRun(world.bucket, { job: "ci-a", id: "1", files: { "artifacts/kubelet.log": "late" } });

  async function assertIsGone(folder: string): Promise<void> {
    assert.deepEqual(await world.library.storedRuns(), []);
    assert.equal(existsSync(folder), false);
  }

  test("stops the fetch in this window", async () => {
    world.bucket.fault = ({ kind, path }) => (kind === "download" && path.endsWith(".log") ? "stall" : undefined);
    let removed: Promise<string> | undefined;
    const remove = async (folder: string): Promise<string> => {
      await stopDownloadsInto(folder);
      await world.library.remove(folder);
      return folder;
    };
    const fetching = world.fetch(put(), { onOpenable: ({ folder }) => void (removed = remove(folder)) });
    await assert.rejects(fetching, { name: "AbortError" });
    await assertIsGone((await removed) ?? "");
  });

  test("fails the fetch in another window, which leaves nothing behind", async () => {
    let folder = "";
    const fetching = world.fetch(put(), {
      onOpenable(opened) {
        folder = opened.folder;
        // The last thing that the other window does, at a moment that the test can fix.
        const records = join(world.folder, "store", "records");
        for (const name of readdirSync(records)) if (name.endsWith(".json")) rmSync(join(records, name));
      },
    });
    await assert.rejects(fetching, /was deleted while it was being fetched/);
    await assertIsGone(folder);
  });
});
