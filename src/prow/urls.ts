import type { RunRef, RunSource } from "../model/remote";

/** The page of a run, job or pull request: on its Deck, or else in Google's storage browser. */
export function prowUrl(subject: RunRef | RunSource): string {
  const path = encodePath(`${subject.bucket}/${subject.path}`);
  const kind = "kind" in subject ? subject.kind : "run";
  if (subject.deck === null || kind === "pull") return `https://console.cloud.google.com/storage/browser/${path}`;
  return `${subject.deck}/${kind === "job" ? "job-history" : "view"}/gs/${path}`;
}

/** Spyglass shows only build logs, so any other file is linked in the bucket, where no address names a line. */
export function objectUrl(run: RunRef, bucket: string, name: string, line: number | null): string {
  const file = name.slice(run.path.length + 1);
  if (run.deck !== null && name.startsWith(`${run.path}/`) && /^[\w.-]*build-log\.txt$/.test(file)) {
    return prowUrl(run) + (line === null ? "" : `#1:${file}%3A${line}`);
  }
  return `https://storage.googleapis.com/${encodePath(`${bucket}/${name}`)}`;
}

export function testgridUrl(host: string, { dashboard, tab }: { dashboard: string; tab: string }): string {
  return `${host.replace(/\/+$/, "")}/${encodePath(dashboard)}#${encodePath(tab)}`;
}

/** Brackets are encoded too, or a name could end the Markdown link that holds it. */
function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}
