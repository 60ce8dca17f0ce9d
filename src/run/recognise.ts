import { createReadStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { isKubernetesLog } from "../log/kubernetesLog";
import { looseComponent, stemOf } from "./layout/names";

const HEAD_BYTES = 64 * 1024;

/** For a file too large or too packed to open as it is. A journal starts with a machine's boot, so its name counts too. */
export async function isKubernetesLogFile(file: string): Promise<boolean> {
  if (looseComponent(stemOf(path.basename(file))) !== null) return true;
  return isKubernetesLog(await headOf(file).catch(() => ""));
}

async function headOf(file: string): Promise<string> {
  const bytes = createReadStream(file);
  // An error reaches the loop below.
  const text = file.endsWith(".gz") ? pipeline(bytes, createGunzip(), () => undefined) : bytes;
  let head = "";
  for await (const chunk of text) {
    head += String(chunk);
    if (head.length >= HEAD_BYTES) break;
  }
  return head;
}
