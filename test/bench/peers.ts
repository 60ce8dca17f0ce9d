import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const PREFIX = join(homedir(), ".cache", "prowlens-dev", "bench-peers");

/** The path of lnav or ripgrep, which are installed from conda-forge on first use. */
export function peer(program: "lnav" | "rg"): string {
  const path = join(PREFIX, "bin", program);
  if (existsSync(path)) return path;
  const args = ["create", "--yes", "--prefix", PREFIX, "--channel", "conda-forge", "lnav", "ripgrep"];
  spawnSync("micromamba", args, { stdio: ["ignore", process.stderr, process.stderr] });
  if (existsSync(path)) return path;
  throw new Error(`The benchmark compares with ${program}. Install micromamba, or link ${program} as ${path}.`);
}
