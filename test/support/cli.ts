import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import assert from "node:assert/strict";
import { DIST_DIR } from "./engine";
import { emptyFolder } from "./run";

interface CliOptions {
  input?: string | Buffer;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built CLI to its end. */
export async function prowlens(args: string[], options: CliOptions = {}): Promise<CliResult> {
  const child = startProwlens(args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: code as number | null, stdout, stderr };
}

export async function prowlensJson<Answer>(args: string[], options: CliOptions = {}): Promise<Answer> {
  const { code, stdout, stderr } = await prowlens([...args, "--json"], options);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout) as Answer;
}

/** Starts the built CLI with a cache and a store of its own. */
export function startProwlens(
  args: string[],
  { cwd = emptyFolder(), env }: CliOptions = {},
): ChildProcessWithoutNullStreams {
  const own = { PROWLENS_CACHE_DIR: emptyFolder(), PROWLENS_DATA_DIR: emptyFolder(), FORCE_COLOR: "", NO_COLOR: "" };
  return spawn(process.execPath, [join(DIST_DIR, "cli.js"), ...args], { cwd, env: { ...process.env, ...own, ...env } });
}

/** Asserts that the CLI could not answer, and said why in one line. */
export function assertRefused({ code, stdout, stderr }: CliResult, reason: RegExp): void {
  assert.deepEqual({ code, stdout }, { code: 1, stdout: "" });
  assert.match(stderr, /^prowlens: [^\n]+\n$/);
  assert.match(stderr, reason);
}
