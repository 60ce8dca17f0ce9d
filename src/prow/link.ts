import { type ProwInstance, s3NameOf, type Target } from "../model/remote";
import { currentBucket, KUBERNETES, sameHost } from "./instances";
import { locate, type Pointer } from "./layout";

/** What a link says by itself. All but a `Target` and a refusal take a request to resolve. */
export type Link =
  | Target
  | Pointer
  | { kind: "deck-job"; deck: string; job: string; id: string | null; file: string | null; line: number | null }
  | { kind: "deck-prowjob"; deck: string; name: string }
  | { kind: "deck-pull"; deck: string; org: string; repo: string; pull: number }
  | { kind: "github-pull"; org: string; repo: string; pull: number }
  | { kind: "testgrid"; testgrid: string; dashboard: string; tab: string | null };

const URL_IN_TEXT = /(?:https?|gs|s3):\/\/(?:[^\s<>"`|()[\]]|\([^\s()]*\)|\[[\da-f:]+\])+/gi;
const ADDRESS_WITHOUT_SCHEME = /^[\w-]+(?:\.[\w-]+)+\/\S+$/;
/** A `gs://` address is not encoded, so a file's name in it may have spaces. */
const ADDRESS_WITH_SPACES = /^(?:gs|s3):\/\/\S+\/artifacts\/\S*[^\s./](?<!\.\w+)(?: [^\s:]+)+\.\w+$/;
/** Amazon has the bucket's name in the host, or else in the path. */
const AMAZON_HOST = /^(?:(.+)\.)?s3(?:[.-][\w.-]+)?\.amazonaws\.com$/;
const GITHUB_PULL = /^https?:\/\/(?:www\.)?github\.com\/([\w-]+)\/(\w[\w.-]*)\/pull\/(\d+)(?:$|[/?#])/i;
const BUCKET_NAME = /^[a-z0-9][\w.-]*$/i;

/** Finds the first Prow link in pasted text, which may have Markdown, brackets or a sentence around it. */
export function findLink(text: string, instances: readonly ProwInstance[]): { url: string; link: Link } | null {
  const trimmed = text.trim();
  const candidates = ADDRESS_WITHOUT_SCHEME.test(trimmed) ? [`https://${trimmed}`] : (text.match(URL_IN_TEXT) ?? []);
  // In `[shortened link](whole link)`, the second is the one to follow.
  const withoutLabels = text.replace(/\[[^[\]]*\]\(/g, "(").match(URL_IN_TEXT) ?? [];
  const whole = ADDRESS_WITH_SPACES.test(trimmed) ? [trimmed] : [];
  const urls = [...whole, ...withoutLabels, ...candidates].map((candidate) => withoutClosingMarks(candidate, text));
  // A report often links to both a pull request and a run, and the run says more.
  for (const parse of [parseLink, parseGitHubPull]) {
    for (const url of urls) {
      const link = parse(url, instances);
      if (link) return { url, link };
    }
  }
  return null;
}

function parseGitHubPull(address: string): Link | null {
  const [, org, repo, pull] = GITHUB_PULL.exec(address) ?? [];
  return org && repo && pull ? { kind: "github-pull", org, repo, pull: Number(pull) } : null;
}

function withoutClosingMarks(candidate: string, text: string): string {
  const emphasised = /[*_~]/.test(text.charAt(text.indexOf(candidate) - 1));
  return candidate.replace(emphasised ? /[.,;:!?'*_~]{1,8}$/ : /[.,;:!?']{1,8}$/, "").replaceAll("&amp;", "&");
}

function parseLink(address: string, instances: readonly ProwInstance[]): Link | null {
  if (/^(?:gs|s3):/i.test(address)) {
    // These are not percent-encoded. Prow never stores a `#` in a name, so one starts an anchor.
    const [path = "", fragment = ""] = address.slice("gs://".length).split("#");
    return inBucket(/^s3:/i.test(address) ? `s3://${path}` : path, fragment, null, instances);
  }
  if (!URL.canParse(address)) return null;
  const url = new URL(address);
  const storagePath = pathInS3Url(url, instances) ?? pathInStorageUrl(url);
  if (storagePath !== null) return inBucket(storagePath, url.hash.slice(1), null, instances);
  return parseViewer(url, instances) ?? parseDeckQuery(url) ?? parseTestGrid(url, instances);
}

/** Returns `s3://<bucket>/<object>` for an address at Amazon, or at one of an instance's own hosts. */
function pathInS3Url({ origin, hostname, pathname }: URL, instances: readonly ProwInstance[]): string | null {
  const amazon = AMAZON_HOST.exec(hostname);
  if (amazon) return `s3://${decode(amazon[1] === undefined ? pathname.slice(1) : amazon[1] + pathname)}`;
  for (const { bucket, objects, endpoint } of instances) {
    const base = `${objects ?? `${endpoint}/${s3NameOf(bucket)}`}/`;
    if ((origin + pathname).startsWith(base)) return `${bucket}/${decode((origin + pathname).slice(base.length))}`;
  }
  return null;
}

/** Returns `<bucket>/<object>` for an address of the storage service or its console. */
function pathInStorageUrl({ hostname, pathname, searchParams }: URL): string | null {
  const api = /^(?:\/download)?\/storage\/v1\/b\/([^/]+)\/o(?:\/(.*))?$/.exec(pathname);
  if (api) return `${api[1]}/${api[2] ? decode(api[2]) : (searchParams.get("prefix") ?? "")}`;
  if (hostname === "storage.googleapis.com" || hostname === "storage.cloud.google.com")
    return decode(pathname.slice(1));
  const bucket = /^(.+)\.storage\.googleapis\.com$/.exec(hostname)?.[1];
  if (bucket) return bucket + decode(pathname);
  const browsed = /^\/storage\/browser\/(?:_details\/)?([^;]+)/.exec(pathname)?.[1];
  return browsed ? decode(browsed) : null;
}

/** Spyglass, job history, gcsweb and Gubernator all put the bucket's path after a prefix of their own. */
function parseViewer(url: URL, instances: readonly ProwInstance[]): Link | null {
  const fragment = url.hash.slice(1);
  const pull = /gubernator/.test(url.hostname) ? /^\/pr\/((?:[^/]+\/)?\d+)\/?$/.exec(url.pathname)?.[1] : undefined;
  if (pull) return inBucket(`${KUBERNETES.bucket}/pr-logs/pull/${pull}`, "", null, instances);

  const [, base = "", viewer, path = ""] = /^(.*?)\/(view|job-history|gcs|s3|builds?)\/(.+)$/.exec(url.pathname) ?? [];
  if (viewer === undefined) return null;
  if (viewer !== "view" && viewer !== "job-history") {
    return base === "" ? inBucket((viewer === "s3" ? "s3://" : "") + decode(path), fragment, null, instances) : null;
  }
  const deck = url.origin + base;
  const [, job, id] = /^prowjob\/([^/]+)\/(\d+)\/?$/.exec(path) ?? [];
  if (job && id) return { kind: "deck-job", deck, job: decode(job), id, ...anchorIn(fragment, null) };
  return inBucket(
    decode(path.replace(/^(?:gc?s|(s3))\//, (_, s3?: string) => (s3 ? "s3://" : ""))),
    fragment,
    deck,
    instances,
  );
}

function parseDeckQuery({ origin, pathname, searchParams: query }: URL): Link | null {
  const [, base = "", page = ""] = /^(.*?)(?:\/(log|prowjob|pr-history))?\/?$/.exec(pathname) ?? [];
  const deck = origin + base;
  const [job, id, name] = ["job", "id", "prowjob"].map((key) => query.get(key));
  // Deck's front page filters by `repo=<org>/<repo>&pull=<n>`.
  const isFilter = pathname === "/" && !job;
  const [org, repo] = isFilter ? (query.get("repo") ?? "").split("/") : [query.get("org"), query.get("repo")];
  const pull = query.get(isFilter ? "pull" : "pr");
  if (page === "log" && job && id && /^\d+$/.test(id)) {
    return { kind: "deck-job", deck, job, id, file: null, line: null };
  }
  if (page === "prowjob" && name) return { kind: "deck-prowjob", deck, name };
  if ((isFilter || page === "pr-history") && org && repo && pull && /^\d+$/.test(pull)) {
    return { kind: "deck-pull", deck, org, repo, pull: Number(pull) };
  }
  return pathname === "/" && job ? { kind: "deck-job", deck, job, id: null, file: null, line: null } : null;
}

function parseTestGrid(url: URL, instances: readonly ProwInstance[]): Link | null {
  const isTestGrid =
    /testgrid|^localhost$|^127\.0\.0\.1$/.test(url.hostname) ||
    instances.some((instance) => sameHost(instance.testgrid, url.origin));
  const dashboard = /^\/([^/]+)\/?$/.exec(url.pathname)?.[1];
  if (!isTestGrid || !dashboard) return null;
  const tab = decode(url.hash.slice(1).split("&")[0] ?? "");
  return {
    kind: "testgrid",
    testgrid: url.origin,
    dashboard: decode(dashboard),
    tab: tab === "" || tab === "Summary" ? null : tab,
  };
}

function inBucket(
  bucketAndPath: string,
  fragment: string,
  linkedDeck: string | null,
  instances: readonly ProwInstance[],
): Link | null {
  const inS3 = s3NameOf(bucketAndPath);
  const [named = "", ...path] = (inS3 ?? bucketAndPath).split("/");
  if (!BUCKET_NAME.test(named)) return null;
  const bucket = currentBucket(inS3 === null ? named : `s3://${named}`, instances);
  const deck = linkedDeck ?? instances.find((instance) => instance.bucket === bucket)?.deck ?? null;
  const found = locate({ bucket, deck }, path.join("/"));
  if (found?.kind !== "run" && found?.kind !== "pointer") return found;
  return { ...found, ...anchorIn(fragment, found.file) };
}

/** Reads Spyglass's `<lens>:<artifact>:<line>[-<line>]`, or a plain `L12` on a link to a file. */
function anchorIn(fragment: string, linkedFile: string | null): { file: string | null; line: number | null } {
  for (const part of fragment.split(";")) {
    const [, file, line] = /^\d+:(.+):(\d+)(?:-\d+)?$/.exec(unescapePayload(part)) ?? [];
    if (file && line) return { file, line: Math.max(1, Number(line)) };
  }
  const line = /^L?([1-9]\d*)(?:-L?\d+)?$/.exec(fragment)?.[1];
  return { file: linkedFile, line: linkedFile && line ? Number(line) : null };
}

/** Spyglass encodes with JavaScript's `escape()`, which differs from percent-encoding beyond ASCII. */
function unescapePayload(text: string): string {
  return text.replace(/%u([\da-f]{4})|%([\da-f]{2})/gi, (_, wide?: string, narrow?: string) =>
    String.fromCharCode(parseInt(wide ?? narrow ?? "", 16)),
  );
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
