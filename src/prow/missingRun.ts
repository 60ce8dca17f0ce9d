import { FetchError } from "../model/fetchError";
import { addressOf } from "../model/remote";
import { timeOfId } from "./buildIds";

/** No bucket says how long it keeps a run, so only an age that is worth a mention is given. */
const NOTABLE_DAYS = 30;
const DAY_MS = 86_400_000;

/** Explains why a bucket has nothing of a run. Its id tells its age. */
export function missingRun({ bucket, job, id }: { bucket: string; job: string; id: string }): FetchError {
  const made = timeOfId(id);
  const days = made === null ? 0 : Math.floor((Date.now() - made) / DAY_MS);
  const reason =
    days >= NOTABLE_DAYS
      ? `It is ${days} days old and may have expired. Check the link, or pick a newer run from the job's history.`
      : "Check the link. If it is right, the run has expired or has not started yet.";
  return new FetchError(
    "not-found",
    `Run ${id} of ${job} was not found in ${addressOf({ bucket, path: "" }).slice(0, -1)}. ${reason}`,
  );
}
