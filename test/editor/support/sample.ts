import { cpSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Bucket } from "../../support/bucket";
import { TEST_BUCKET } from "../../support/bucketRuns";
import { sampleRun, scratchFolder } from "../../tools/paths";

export const SAMPLE_JOB = basename(dirname(sampleRun()));
export const SAMPLE_ID = basename(sampleRun());
export const KUBELET_LOG = "artifacts/e2e-k45qg-worker/kubelet.log";
export const CONTAINERD_LOG = "artifacts/e2e-k45qg-worker/containerd.log";

/** The first line of one of the sample's files that matches, counted from 1. */
export function sampleLine(file: string, pattern: RegExp): number {
  const lines = readFileSync(join(sampleRun(), file), "utf8").split("\n");
  return lines.findIndex((line) => pattern.test(line)) + 1;
}

export const FAILURE_LINE = 62;

/** The `RunPodSandbox` request that hangs. */
export const CAUSE_LINE = 115;

/** Uploads the sample, and returns its link on Spyglass. */
export function putSample(bucket: Bucket, job = SAMPLE_JOB): string {
  const path = `${TEST_BUCKET}/logs/${job}/${SAMPLE_ID}`;
  bucket.putFolder(path, sampleRun());
  return `https://prow.k8s.io/view/gs/${path}`;
}

/** A copy that a test may change. */
export function copyOfSample(): string {
  const root = join(scratchFolder("run"), "downloaded");
  cpSync(sampleRun(), root, { recursive: true });
  return root;
}
