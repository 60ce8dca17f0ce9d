import { FetchError } from "../../model/fetchError";
import { type ProwInstance, s3NameOf } from "../../model/remote";
import type { Dialect } from "./dialect";
import { gcs } from "./gcs";
import { gcsweb } from "./gcsweb";
import { s3 } from "./s3";

/** Which service holds a bucket. With an emulator, no request goes to a default host. */
export function dialectOf(bucket: string, instances: readonly ProwInstance[], env: NodeJS.ProcessEnv): Dialect {
  const emulator = address("STORAGE_EMULATOR_HOST", env.STORAGE_EMULATOR_HOST?.replace(/\/storage\/v1\/*\s*$/, ""));
  const name = s3NameOf(bucket);
  if (name === null) return gcs(bucket, emulator ?? "https://storage.googleapis.com");

  const instance = instances.find((one) => one.bucket === bucket);
  const endpoint =
    address("An instance's endpoint", instance?.endpoint) ??
    address("PROWLENS_S3_ENDPOINT", env.PROWLENS_S3_ENDPOINT) ??
    address("AWS_ENDPOINT_URL_S3", env.AWS_ENDPOINT_URL_S3);
  if (endpoint) return s3(bucket, `${endpoint}/${name}`);
  const web = address("An instance's gcsweb", instance?.gcsweb);
  if (web && !(emulator && instance?.isBuiltIn)) {
    const folders = `${web}/s3/${name}`;
    return gcsweb(bucket, { folders, objects: address("An instance's objects", instance?.objects) ?? folders });
  }
  return s3(bucket, emulator ? `${emulator}/${name}` : amazonAddress(name));
}

/** Amazon's certificate does not cover a host with more dots, so such a name goes into the path. */
export function amazonAddress(name: string): string {
  return name.includes(".") ? `https://s3.amazonaws.com/${name}` : `https://${name}.s3.amazonaws.com`;
}

function address(source: string, given: string | undefined): string | null {
  const host = given?.trim().replace(/\/+$/, "");
  if (!host) return null;
  const url = host.includes("://") ? host : `http://${host}`;
  if (/^https?:/.test(url) && URL.canParse(url)) return url;
  throw new FetchError("settings", `${source} is neither host:port nor a URL. Correct or unset it.`);
}
