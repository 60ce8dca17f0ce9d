import { mapInParallel } from "../parallel";
import { type Dialect, encodePath, type Listing, type ReadParsed } from "./dialect";

/** A row has a link around an icon and a name, then the size and the time. */
const ROW = /<img [^>]*>\s*([^<]+)<\/a>\s*<\/div>\s*<div[^>]*>([^<]*)<\/div>\s*<div[^>]*>([^<]*)</g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/**
 * A bucket whose public address serves objects but no listings, as Cloudflare's R2 does. Its folders are read from the
 * pages of its gcsweb, which give sizes but no checksums. `folders` and `objects` are the bucket's address on each.
 */
export function gcsweb(bucket: string, addresses: { folders: string; objects: string }): Dialect {
  const listFolder = async (folder: string, read: ReadParsed): Promise<Listing> =>
    (await read(`${addresses.folders}/${encodePath(folder)}`, (html) => parseFolder(bucket, folder, html))) ?? {
      objects: [],
      folders: [],
    };
  return {
    async *pages({ prefix, delimiter }, read) {
      for (let waiting = [prefix.slice(0, prefix.lastIndexOf("/") + 1)]; waiting.length > 0;) {
        const listings = await mapInParallel(waiting, (folder) => listFolder(folder, read));
        const objects = listings.flatMap((listing) => listing.objects).filter(({ name }) => name.startsWith(prefix));
        const folders = listings.flatMap((listing) => listing.folders).filter((name) => name.startsWith(prefix));
        waiting = delimiter ? [] : folders;
        yield { objects, folders: delimiter ? folders : [], isLast: waiting.length === 0 };
      }
    },
    request: (name) => ({ url: `${addresses.objects}/${encodePath(name)}` }),
  };
}

function parseFolder(bucket: string, folder: string, html: string): Listing | undefined {
  if (!html.includes("resource-grid")) return undefined;
  const listing: Listing = { objects: [], folders: [] };
  for (const [, escaped = "", size = "", updated = null] of html.matchAll(ROW)) {
    const name = escaped.replace(/&(?:#(\d{1,5})|(\w+));/g, (whole, code?: string, word?: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[word ?? ""] ?? whole),
    );
    if (/^\.{0,2}\/?$/.test(name)) continue;
    const unchecked = { generation: null, md5: null, crc32c: null, gzipEncoded: false };
    if (name.endsWith("/")) listing.folders.push(folder + name);
    else
      listing.objects.push({ bucket, name: folder + name, size: Number(size), hasSize: true, updated, ...unchecked });
  }
  return listing;
}
