import { startBucket, type Bucket } from "../../support/bucket";
import { closeEditors, prowlens } from "./host";

/** The extension reads `STORAGE_EMULATOR_HOST` as it starts, so one bucket serves all the suites of an editor. */
export let bucket: Bucket;

suiteSetup(async () => {
  bucket = await startBucket();
  process.env.STORAGE_EMULATOR_HOST = bucket.url;
  await prowlens();
});

teardown(closeEditors);

suiteTeardown(() => bucket.close());
