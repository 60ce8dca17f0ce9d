import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { TaskWorkers } from "../taskWorkers";
import type { Task, TaskArgs, TaskName, TaskResult } from "./tasks";

const WORKER = "acrossWorker.js";
const MOST_WORKERS = 4;
/** V8 lets a heap that may reach 2 GB grow fourfold between collections, which here is only finished runs' garbage. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

/** Analyses many runs, a few at a time, in workers that stay warm from one run to the next. */
export class Analysts {
  readonly #workers: TaskWorkers<Task, { result?: unknown; error?: string }>;
  #version: Promise<string> | undefined;

  constructor(
    private readonly distDir: string,
    private readonly signatureFiles: readonly string[],
  ) {
    const count = Math.min(availableParallelism(), MOST_WORKERS);
    this.#workers = new TaskWorkers(join(distDir, WORKER), count, { resourceLimits: HEAP_LIMITS });
  }

  /** Without `cacheDir`, the index goes to the usual cache. */
  async ask<Name extends TaskName>(
    name: Name,
    args: TaskArgs<Name>,
    { cacheDir, signal }: { cacheDir?: string; signal?: AbortSignal },
  ): Promise<TaskResult<Name>> {
    const options = { distDir: this.distDir, signatureFiles: this.signatureFiles, cacheDir };
    const { result, error } = await this.#workers.perform({ name, args, options }, signal);
    if (error !== undefined) throw new Error(error);
    return result as TaskResult<Name>;
  }

  /** Changes with the code and the signatures, so that no answer is remembered past what gave it. */
  version(): Promise<string> {
    const files = [join(this.distDir, WORKER), join(this.distDir, "catalogue.json"), ...this.signatureFiles];
    return (this.#version ??= Promise.all(files.map((file) => readFile(file).catch(() => ""))).then((contents) =>
      contents.reduce((hash, content) => hash.update(content), createHash("sha256")).digest("hex"),
    ));
  }

  close(): Promise<void> {
    return this.#workers.close();
  }
}
