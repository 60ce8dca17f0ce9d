/** One version of an object. The size and checksums describe it as stored, which may be gzip-encoded. */
export interface StoredObject {
  bucket: string;
  name: string;
  size: number;
  /** False if an emulator lists no size, which then counts as 0. */
  hasSize: boolean;
  generation: string | null;
  updated: string | null;
  md5: string | null;
  crc32c: string | null;
  gzipEncoded: boolean;
}

export interface Listing {
  objects: StoredObject[];
  /** Whole paths, each ending in `/`. Only a listing with a delimiter has them. */
  folders: string[];
}

export interface ListingPage extends Listing {
  isLast: boolean;
}

export interface ListQuery {
  prefix: string;
  delimiter?: "/";
  /** A service may ignore the bounds and the glob, so callers filter again. */
  startOffset?: string;
  endOffset?: string;
  matchGlob?: string;
  maxResults?: string;
}

/** Reads an address with retries. It gives null for what is not there, and tries again when `parse` gives undefined. */
export type ReadParsed = <Parsed>(
  url: string,
  parse: (text: string) => Parsed | undefined | Promise<Parsed | undefined>,
) => Promise<Parsed | null>;

/** How one kind of storage service is asked for one bucket's listings and objects. */
export interface Dialect {
  /** A page can be short or empty anywhere in a listing. A bucket that does not exist gives no page. */
  pages(query: ListQuery, read: ReadParsed): AsyncIterable<ListingPage>;
  /** With a generation, the request is for that very version. */
  request(name: string, generation: string | null): { url: string; headers?: Record<string, string> };
}

/** Brackets are encoded too, or a name could end the Markdown link that holds it. */
export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}

export function encodeSearch(parameters: Record<string, string | null | undefined>): string {
  const given = Object.entries(parameters).flatMap(([name, value]): [string, string][] =>
    value ? [[name, value]] : [],
  );
  return new URLSearchParams(given).toString().replaceAll("+", "%20");
}
