import { readFileSync } from "node:fs";
import { openRunFolder } from "../../src/run/open";
import { openText } from "../../src/run/text";
import { folderOf } from "./folders";

/** Every file's text by its path, and every skipped file's reason. */
export async function contents(runPath: string, cacheDir = folderOf()): Promise<{ texts: object; skipped: string[] }> {
  const { root, files, skipped, unpacking } = await openRunFolder(runPath, cacheDir);
  const texts: Record<string, string> = {};
  for (const file of files) {
    const text = await openText(root, file, unpacking);
    if ("reason" in text) skipped.push(text);
    else texts[file.path] = readFileSync(text.path, "utf8");
  }
  return { texts, skipped: skipped.map(({ file, reason }) => `${file}: ${reason}`) };
}
