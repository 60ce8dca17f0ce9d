import { join, resolve } from "node:path";
import { build } from "esbuild";

const DIST_DIR = resolve(__dirname, "../../dist");

/**
 * The command that runs a script of this folder with a run, the built workers and a cache as its arguments. The script
 * is bundled first, since a TypeScript loader would add to its memory.
 */
export async function probeCommand(script: string, run: string, scratch: string): Promise<string[]> {
  const outfile = join(scratch, "probe.js");
  await build({ entryPoints: [join(__dirname, script)], outfile, bundle: true, platform: "node" });
  return [process.execPath, outfile, run, DIST_DIR, join(scratch, "cache")];
}
