import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** 4.114 is VS Code 1.114. `CODE_SERVER_VERSION=4.99.4` gives 1.99, the oldest that Prowlens supports. */
const CODE_SERVER_VERSION = process.env.CODE_SERVER_VERSION ?? "4.114";

/** Whether this machine has code-server, or can install it. The suites that drive it press Linux's keys. */
export function canUseCodeServer(): boolean {
  if (process.platform !== "linux") return false;
  return [cachedCodeServer(CODE_SERVER_VERSION), findOnPath("micromamba"), findOnPath("code-server")].some(
    (program) => program !== undefined && existsSync(program),
  );
}

/** The code-server program: the pinned version from conda-forge, installed on first use, or else the one on PATH. */
export function codeServerProgram(version = CODE_SERVER_VERSION): string {
  const cached = cachedCodeServer(version);
  if (existsSync(cached)) return cached;
  if (!findOnPath("micromamba")) {
    const installed = findOnPath("code-server");
    if (installed) return installed;
    throw new Error("No editor was found. Put `code`, `code-server` or `micromamba` on PATH, and try again.");
  }
  const prefix = prefixOf(version);
  console.error(`Installing code-server ${version} into ${prefix}`);
  try {
    run("micromamba", ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", `code-server=${version}`]);
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    throw error;
  }
  return cached;
}

/** The browser that shows code-server: `CHROMIUM`, one on PATH, or else Debian's, installed on first use. */
export function chromiumProgram(): string {
  const found = process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].map(findOnPath).find(Boolean);
  if (found) return found;
  if (!findOnPath("apt-get")) throw new Error("Chromium was not found. Install it, or set CHROMIUM to its path.");
  console.error("Installing Debian's chromium");
  runAsRoot("apt-get", ["update", "-qq"]);
  runAsRoot("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core"]);
  return "/usr/bin/chromium";
}

export function findOnPath(name: string): string | undefined {
  const names = process.platform === "win32" ? [`${name}.cmd`, `${name}.exe`] : [name];
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((file) => join(folder, file)))
    .find((path) => existsSync(path));
}

function prefixOf(version: string): string {
  return join(homedir(), ".cache", "prowlens-dev", `code-server-${version}`);
}

function cachedCodeServer(version: string): string {
  return join(prefixOf(version), "bin", "code-server");
}

function runAsRoot(program: string, args: string[]): void {
  if (process.getuid?.() === 0) run(program, args);
  else run("sudo", [program, ...args]);
}

function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
