import path from "node:path";
import { isKubernetesLog } from "../log/kubernetesLog";
import { decode } from "./decode";
import { looseComponent, stemOf } from "./layout/names";
import { readUnpacked } from "./unpack/gzip";

const HEAD_BYTES = 64 * 1024;

/** For a file too large or too packed to open as it is. A journal starts with a machine's boot, so its name counts too. */
export async function isKubernetesLogFile(file: string): Promise<boolean> {
  if (looseComponent(stemOf(path.basename(file))) !== null) return true;
  return isKubernetesLog(await headOf(file).catch(() => ""));
}

async function headOf(file: string): Promise<string> {
  let head = Buffer.alloc(0);
  for await (const chunk of (await readUnpacked(file, () => undefined)).chunks) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) break;
  }
  return decode(head);
}
