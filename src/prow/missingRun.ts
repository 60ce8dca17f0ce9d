import { FetchError } from "../model/fetchError";
import { addressOf } from "../model/remote";
import { timeOfId } from "./buildIds";

/** The lifecycle rule of its bucket, in `infra/gcp/terraform/k8s-infra-prow/buckets.tf` of kubernetes/k8s.io. */
const KUBERNETES_KEEPS_DAYS = 90;
const DAY_MS = 86_400_000;

/** Explains why a bucket has nothing of a run. Its id tells whether it is old enough to have expired. */
export function missingRun({ bucket, job, id }: { bucket: string; job: string; id: string }): FetchError {
  const made = timeOfId(id);
  const days = made === null ? 0 : Math.floor((Date.now() - made) / DAY_MS);
  const retention = `Kubernetes keeps runs for ${KUBERNETES_KEEPS_DAYS} days`;
  const reason =
    days >= KUBERNETES_KEEPS_DAYS
      ? `It is ${days} days old and has probably expired (${retention}). Pick a newer run from the job's history.`
      : `Check the link. If it is right, the run has expired (${retention}) or has not started yet.`;
  return new FetchError("not-found", `Run ${id} of ${job} was not found in ${addressOf({ bucket, path: "" }).slice(0, -1)}. ${reason}`);
}
