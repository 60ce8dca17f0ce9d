import { createHash, randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { lstat, mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, toNamespacedPath } from "node:path";
import pRetry from "p-retry";
import { FetchError } from "../model/fetchError";

/** A short name for something whose own name is too long or unsafe for a file. */
export function keyOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 20);
}

/** Turns "no such file" into a fallback value. */
export async function orIfAbsent<T, Fallback>(operation: Promise<T>, fallback: Fallback): Promise<T | Fallback> {
  try {
    return await operation;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return fallback;
    throw error;
  }
}

export function statIfPresent(path: string): Promise<Stats | null> {
  return orIfAbsent(lstat(path), null);
}

export function readIfPresent(path: string): Promise<string | null> {
  return orIfAbsent(readFile(path, "utf8"), null);
}

/** Another window, or the next start after a crash, sees either the old file or the new one. */
export async function writeJson(path: string, value: unknown): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, JSON.stringify(value));
    await renameOver(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Windows refuses a rename while another window or a virus scanner has either file open, which soon passes. */
export function renameOver(from: string, to: string): Promise<void> {
  const isBusy = (error: NodeJS.ErrnoException): boolean => error.code === "EPERM" || error.code === "EBUSY";
  return pRetry(() => rename(from, to), { retries: 6, minTimeout: 20, shouldRetry: ({ error }) => isBusy(error) });
}

/** Removes a folder and its parents up to `top`, for as long as they are empty. */
export async function removeEmptyFolders(folder: string, top: string): Promise<void> {
  // On Windows, `mkdir` names the folder that it made in the namespaced form.
  const isWithin = (path: string): boolean => toNamespacedPath(path).startsWith(toNamespacedPath(top));
  for (let path = folder; isWithin(path) && path !== dirname(path); path = dirname(path)) {
    await rmdir(path).catch(() => undefined);
  }
}

/** Deletes a folder's files that are too old, and the oldest of the others until the rest fit. */
export async function prune(folder: string, limits: { ageMs: number; bytes: number }): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const found = await Promise.all(paths.map(async (path) => ({ path, stats: await statIfPresent(path) })));
  const files = found.flatMap(({ path, stats }) => (stats?.isFile() ? [{ path, stats }] : []));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > limits.bytes || Date.now() - stats.mtimeMs > limits.ageMs) await rm(path, { force: true });
  }
}

/** Rewords a failure of the file system for the user, and returns any other error as it is. */
export function explainDiskError(error: unknown, folder: string): unknown {
  if (!(error instanceof Error) || !("syscall" in error)) return error;
  const { code, path = folder } = error as NodeJS.ErrnoException;
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG") {
    const advice = "Free some space or lower the size budget, then fetch again to resume.";
    return new FetchError("disk", `The disk that holds ${folder} is full. ${advice}`);
  }
  return new FetchError("disk", `Cannot write to ${path} (${code}). Check that it is a folder that you may write to.`);
}
