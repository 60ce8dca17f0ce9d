import type { JobRef } from "../model/remote";
import type { Listing, ListQuery, Storage } from "./storage";

const SNOWFLAKE_EPOCH_MS = 1288834974657n;
const SNOWFLAKE_DIGITS = 19;
const HOUR = 3_600_000n << 22n;
const SAMPLE_SIZE = "200";
/** `latest-build.txt` can name an older run that finished late, but not one this far behind. */
const COUNTER_LEAD = 1000n;
/** A range that holds more ids than this is halved, not read to its end. */
const CROWDED = 1000;

type PagesBetween = (start: bigint, end: bigint) => ReturnType<Storage["pages"]>;

/**
 * The newest ids of a job below `before`: at least `count` of them unless the job has no more, newest first.
 * A bucket lists in ascending order only, so this steps back from the newest run in widening ranges.
 */
export async function newestIds(
  storage: Storage,
  job: JobRef,
  { count, before, signal }: { count: number; before: string | null; signal?: AbortSignal },
): Promise<string[]> {
  const query: ListQuery = { prefix: `${job.path}/`, delimiter: "/" };
  const pagesBetween: PagesBetween = (start, end) =>
    storage.pages(
      job.bucket,
      { ...query, startOffset: `${job.path}/${start}`, endOffset: `${job.path}/${end}` },
      signal,
    );
  const newestFirst = (ids: bigint[]): string[] =>
    [...new Set(ids)]
      .filter((id) => before === null || id < BigInt(before))
      .map(String)
      .sort(compareIdsNewestFirst);

  const [oldest, latest] = await Promise.all([
    sampleOldest(storage, job.bucket, query, signal),
    before ?? storage.readText(job.bucket, `${job.path}/latest-build.txt`, signal),
  ]);
  if (oldest.isAll) return newestFirst(oldest.ids);

  const known = /^\d+$/.exec(latest?.trim() ?? "")?.[0];
  const anchor = known === undefined ? (BigInt(Date.now()) - SNOWFLAKE_EPOCH_MS) << 22n : BigInt(known);
  const digits = String(anchor).length;
  const ceiling = digits === SNOWFLAKE_DIGITS ? 10n ** 19n - 1n : anchor + COUNTER_LEAD;
  let end = before === null ? ceiling : anchor;
  let step = known === undefined ? 24n * HOUR : firstStep(oldest.ids, digits, count);
  const found: bigint[] = [];
  // Names sort like numbers only while they are of one length.
  for (let start = anchor - step; start > 0n && String(start).length === String(end).length; start -= step) {
    const ids = await newestBetween(pagesBetween, start, end, count - found.length);
    // A server that ignores the lower bound has now listed all that is left.
    if (ids.some((id) => id < start && String(id) < String(start))) return newestFirst([...found, ...ids]);
    found.push(...ids.filter((id) => id >= start));
    if (found.length >= count) return newestFirst(found);
    end = start;
    step *= 4n;
  }
  return newestFirst(idsIn(await storage.list(job.bucket, query, signal)));
}

export function compareIdsNewestFirst(a: string, b: string): number {
  return Math.sign(Number(BigInt(b) - BigInt(a)));
}

/** When a snowflake id was made, or null for an id from a counter. */
export function timeOfId(id: string): number | null {
  return id.length === SNOWFLAKE_DIGITS ? Number((BigInt(id) >> 22n) + SNOWFLAKE_EPOCH_MS) : null;
}

/** The newest `count` ids of a range if it has so many, and perhaps some older ones. */
async function newestBetween(pages: PagesBetween, start: bigint, end: bigint, count: number): Promise<bigint[]> {
  const ids: bigint[] = [];
  for await (const page of pages(start, end)) {
    ids.push(...idsIn(page).filter((id) => id < end));
    const last = ids.at(-1) ?? start;
    if (page.isLast || ids.length < CROWDED || ids.some((id) => id < start)) continue;
    const middle = (last + end) / 2n + 1n;
    const newer = await newestBetween(pages, middle, end, count);
    if (newer.length >= count) return newer;
    return [...newer, ...(await newestBetween(pages, last + 1n, middle, count - newer.length)), ...ids];
  }
  return ids;
}

async function sampleOldest(
  storage: Storage,
  bucket: string,
  query: ListQuery,
  signal?: AbortSignal,
): Promise<{ ids: bigint[]; isAll: boolean }> {
  const ids: bigint[] = [];
  for await (const page of storage.pages(bucket, { ...query, maxResults: SAMPLE_SIZE }, signal)) {
    ids.push(...idsIn(page));
    if (!page.isLast && ids.length >= 2) return { ids, isAll: false };
  }
  return { ids, isAll: true };
}

/** A range that should hold twice the wanted runs, if the job still runs as often as it did at first. */
function firstStep(oldest: bigint[], digits: number, count: number): bigint {
  if (digits !== SNOWFLAKE_DIGITS) return 2n * BigInt(count);
  const snowflakes = oldest.filter((id) => String(id).length === digits);
  const [first = 0n, last = 0n] = [snowflakes[0], snowflakes.at(-1)];
  const gap = last > first ? (last - first) / BigInt(snowflakes.length - 1) : HOUR;
  return 2n * BigInt(count) * (gap < 6n * HOUR ? gap : 6n * HOUR);
}

/** A job has a folder for each run, or for a presubmit a pointer. */
function idsIn({ folders, objects }: Listing): bigint[] {
  return [...folders, ...objects.map((object) => object.name)].flatMap((name) => {
    const id = /\/(0|[1-9]\d*)(?:\/|\.txt)$/.exec(name)?.[1];
    return id === undefined ? [] : [BigInt(id)];
  });
}
