import { distinct } from "../../model/collections";
import type { JobRef } from "../../model/remote";
import { exists } from "../../prow/resolve";
import type { Storage } from "../../prow/storage";

/** How Kubernetes, OpenShift, KubeVirt, Knative and Istio name the job that runs a presubmit's tests after a merge. */
const RENAMES: [RegExp, string][] = [
  [/^pull-/, "ci-"],
  [/^pull-/, "periodic-"],
  [/^pull-/, "post-"],
  [/^pull-/, "branch-"],
  [/$/, "_postsubmit"],
  [/$/, "_periodic"],
  [/$/, ""],
];

/** The job that tests the base branch as a presubmit tests pull requests, if its name tells. */
export async function baseJobOf(storage: Storage, presubmit: JobRef, signal: AbortSignal): Promise<JobRef | null> {
  const root = presubmit.path.replace(/pr-logs\/directory\/[^/]+$/, "logs/");
  const names = distinct(
    RENAMES.map(([from, to]) => (from.test(presubmit.job) ? presubmit.job.replace(from, to) : null)),
  );
  const candidates = names.map((job) => ({ ...presubmit, job, path: root + job }));
  const found = await Promise.all(candidates.map((job) => exists(job, { storage, signal })));
  return candidates[found.indexOf(true)] ?? null;
}
