import { type ProwInstance, type RunRef, type RunSource, s3NameOf } from "../model/remote";
import { amazonAddress } from "./stores/choose";
import { encodePath } from "./stores/dialect";

/** The page of a run, job or pull request: on its Deck, or else in its service's storage browser. */
export function prowUrl(subject: RunRef | RunSource): string {
  const { bucket, deck } = subject;
  const inS3 = s3NameOf(bucket);
  const path = encodePath(`${inS3 ?? bucket}/${subject.path}`);
  const kind = "kind" in subject ? subject.kind : "run";
  if (deck !== null && kind !== "pull")
    return `${deck}/${kind === "job" ? "job-history" : "view"}/${inS3 === null ? "gs" : "s3"}/${path}`;
  if (inS3 === null) return `https://console.cloud.google.com/storage/browser/${path}`;
  if (deck !== null && "pull" in subject) return `${deck}/?pull=${subject.pull}`;
  return `https://s3.console.aws.amazon.com/s3/buckets/${inS3}?prefix=${encodePath(subject.path)}/`;
}

/** Spyglass shows only build logs, so any other file is linked in the bucket, where no address names a line. */
export function objectUrl(
  run: RunRef,
  { bucket, name }: { bucket: string; name: string },
  line: number | null,
  instances: readonly ProwInstance[] = [],
): string {
  const file = name.slice(run.path.length + 1);
  if (run.deck !== null && name.startsWith(`${run.path}/`) && /^[\w.-]*build-log\.txt$/.test(file)) {
    return prowUrl(run) + (line === null ? "" : `#1:${file}%3A${line}`);
  }
  const inS3 = s3NameOf(bucket);
  if (inS3 === null) return `https://storage.googleapis.com/${encodePath(`${bucket}/${name}`)}`;
  const { objects, gcsweb, endpoint } = instances.find((instance) => instance.bucket === bucket) ?? {};
  const service = endpoint ?? (gcsweb && `${gcsweb}/s3`);
  return `${objects ?? (service ? `${service}/${inS3}` : amazonAddress(inS3))}/${encodePath(name)}`;
}

export function testgridUrl(host: string, { dashboard, tab }: { dashboard: string; tab: string }): string {
  return `${host.replace(/\/+$/, "")}/${encodePath(dashboard)}#${encodePath(tab)}`;
}
