import { type Dialect, encodePath, encodeSearch, type StoredObject } from "./dialect";
import { childrenOf, parseXml, textOf, type XmlElement } from "./xml";

/** The API of S3 and of the services that copy it, asked anonymously. `base` is the address of the bucket itself. */
export function s3(bucket: string, base: string): Dialect {
  return {
    async *pages({ prefix, delimiter, startOffset, endOffset, maxResults }, read) {
      const query = { "list-type": "2", "encoding-type": "url", prefix, delimiter, "max-keys": maxResults };
      let token: string | null = null;
      do {
        const from: Record<string, string | undefined> =
          token === null ? { "start-after": startOffset } : { "continuation-token": token };
        const page: XmlElement | null = await read(`${base}/?${encodeSearch({ ...query, ...from })}`, parseListing);
        if (page === null) return;
        const decode = textOf(page, "EncodingType") === "url" ? decodeName : (name: string): string => name;
        const objects: StoredObject[] = childrenOf(page, "Contents").map((item) => toObject(bucket, item, decode));
        const folders: string[] = childrenOf(page, "CommonPrefixes").map((item) =>
          decode(textOf(item, "Prefix") ?? ""),
        );
        // S3 has no upper bound, so the listing is ended here.
        const isPastEnd = [objects.at(-1)?.name, folders.at(-1)].some((name) => name && endOffset && name >= endOffset);
        token = isPastEnd ? null : textOf(page, "NextContinuationToken");
        yield { objects, folders, isLast: token === null };
      } while (token);
    },
    request: (name, etag) => ({ url: `${base}/${encodePath(name)}`, headers: etag ? { "if-match": etag } : undefined }),
  };
}

async function parseListing(text: string): Promise<XmlElement | undefined> {
  const root = await parseXml(text);
  return root?.name === "ListBucketResult" ? root : undefined;
}

function decodeName(name: string): string {
  return new URLSearchParams(`name=${name}`).get("name") ?? name;
}

/** The tag of an object that was uploaded in one piece is its MD5. No listing tells of a gzip encoding. */
function toObject(bucket: string, item: XmlElement, decode: (name: string) => string): StoredObject {
  const etag = textOf(item, "ETag");
  const md5 = /^"?([\da-f]{32})"?$/.exec(etag ?? "")?.[1];
  return {
    bucket,
    name: decode(textOf(item, "Key") ?? ""),
    size: Number(textOf(item, "Size")) || 0,
    hasSize: textOf(item, "Size") !== null,
    generation: etag,
    updated: textOf(item, "LastModified"),
    md5: md5 === undefined ? null : Buffer.from(md5, "hex").toString("base64"),
    crc32c: null,
    gzipEncoded: false,
  };
}
