import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** 4.114 is VS Code 1.114. `CODE_SERVER_VERSION=4.99.4` gives 1.99, the oldest that Prowlens supports. */
const CODE_SERVER_VERSION = process.env.CODE_SERVER_VERSION ?? "4.114";
const MINIO = { name: "minio-server", version: "2025.01", program: "minio" };

/** A package of conda-forge, and the program in it. */
type Package = typeof MINIO;

/** Whether this machine has code-server, or can install it. The suites that drive it press Linux's keys. */
export function canUseCodeServer(): boolean {
  return process.platform === "linux" && canUse(codeServer(CODE_SERVER_VERSION));
}

export function codeServerProgram(version = CODE_SERVER_VERSION): string {
  const found = programOf(codeServer(version));
  if (found) return found;
  throw new Error("No editor was found. Put `code`, `code-server` or `micromamba` on PATH, and try again.");
}

export function canUseMinio(): boolean {
  return canUse(MINIO);
}

export function minioProgram(): string {
  const found = programOf(MINIO);
  if (found) return found;
  throw new Error("MinIO was not found. Put `minio` or `micromamba` on PATH, and try again.");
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

function codeServer(version: string): Package {
  return { name: "code-server", version, program: "code-server" };
}

function canUse(wanted: Package): boolean {
  if (process.platform === "win32") return false;
  return existsSync(cached(wanted)) || ["micromamba", wanted.program].some((name) => findOnPath(name));
}

/** The pinned version from conda-forge, installed on first use, or else the one on PATH. */
function programOf(wanted: Package): string | undefined {
  if (existsSync(cached(wanted))) return cached(wanted);
  if (!findOnPath("micromamba")) return findOnPath(wanted.program);
  const { name, version } = wanted;
  const prefix = prefixOf(wanted);
  console.error(`Installing ${name} ${version} into ${prefix}`);
  try {
    run("micromamba", ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", `${name}=${version}`]);
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    throw error;
  }
  return cached(wanted);
}

function prefixOf({ name, version }: Package): string {
  return join(homedir(), ".cache", "prowlens-dev", `${name}-${version}`);
}

function cached(wanted: Package): string {
  return join(prefixOf(wanted), "bin", wanted.program);
}

function runAsRoot(program: string, args: string[]): void {
  if (process.getuid?.() === 0) run(program, args);
  else run("sudo", [program, ...args]);
}

function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
