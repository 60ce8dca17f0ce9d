import { listAt, parseJson, textAt, valueAt } from "../json";
import { type Dialect, encodeSearch, type StoredObject } from "./dialect";

const FIELDS = "kind,nextPageToken,prefixes,items(name,size,generation,updated,contentEncoding,md5Hash,crc32c)";

/** The JSON API of Google Cloud Storage. */
export function gcs(bucket: string, host: string): Dialect {
  const objects = `${host}/storage/v1/b/${encodeURIComponent(bucket)}/o`;
  return {
    async *pages(query, read) {
      let pageToken: string | null = null;
      do {
        const page: unknown = await read(
          `${objects}?${encodeSearch({ ...query, fields: FIELDS, pageToken })}`,
          parseJson,
        );
        if (page === null) return;
        pageToken = textAt(page, "nextPageToken");
        yield {
          objects: listAt(page, "items").flatMap((item) => toObject(bucket, item) ?? []),
          folders: listAt(page, "prefixes").filter((folder) => typeof folder === "string"),
          isLast: pageToken === null,
        };
      } while (pageToken);
    },
    request: (name, generation) => ({
      url: `${objects}/${encodeURIComponent(name)}?${encodeSearch({ alt: "media", generation })}`,
    }),
  };
}

function toObject(bucket: string, item: unknown): StoredObject | null {
  const name = textAt(item, "name");
  if (name === null) return null;
  return {
    bucket,
    name,
    size: Number(valueAt(item, "size")) || 0,
    hasSize: valueAt(item, "size") !== undefined,
    generation: textAt(item, "generation"),
    updated: textAt(item, "updated"),
    md5: textAt(item, "md5Hash"),
    crc32c: textAt(item, "crc32c"),
    gzipEncoded: textAt(item, "contentEncoding") === "gzip",
  };
}
