import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Measurement, measure } from "./measure";
import type { BenchOptions } from "./section";

const PREFIX = join(homedir(), ".cache", "prowlens-dev", "bench-peers");

/** lnav holds every file open, and a process may often have only 1,024. */
const MAX_FILES = 1000;

/** lnav's load of a run's logs, and one search of them by ripgrep. Undefined for a run of too many files. */
export function measurePeers(
  run: string,
  { repeats, scratch }: BenchOptions,
): Record<"lnav" | "ripgrep", Measurement> | undefined {
  const logs = readdirSync(run, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.log(?:\.gz)?$|build-log\.txt$|events\.json$/.test(path))
    .map((path) => join(run, path));
  if (logs.length > MAX_FILES) return undefined;
  // ripgrep goes first, which puts the files in the page cache for all.
  const ripgrep = measure(repeats, () => ({ argv: [peer("rg"), "--search-zip", "--count", "RunPodSandbox", ...logs] }));
  const env = { HOME: scratch, XDG_CONFIG_HOME: scratch };
  return { ripgrep, lnav: measure(repeats, () => ({ argv: [peer("lnav"), "-n", "-q", ...logs], env })) };
}

/** The path of lnav or ripgrep, which are installed from conda-forge on first use. */
function peer(program: "lnav" | "rg"): string {
  const path = join(PREFIX, "bin", program);
  if (existsSync(path)) return path;
  const args = ["create", "--yes", "--prefix", PREFIX, "--channel", "conda-forge", "lnav", "ripgrep"];
  spawnSync("micromamba", args, { stdio: ["ignore", process.stderr, process.stderr] });
  if (existsSync(path)) return path;
  throw new Error(`The benchmark compares with ${program}. Install micromamba, or link ${program} as ${path}.`);
}
