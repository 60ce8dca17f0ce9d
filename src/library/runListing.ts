import { posix } from "node:path";
import { FetchError } from "../model/fetchError";
import { addressOf, type ProwInstance, type RunRef } from "../model/remote";
import { findLink } from "../prow/link";
import type { Storage, StoredObject } from "../prow/storage";
import { LocalNames } from "./localNames";

/** An object of a run, and its path in the run's folder. */
export interface RemoteFile {
  path: string;
  size: number;
  object: StoredObject;
}

const NODE_LOGS_LINK = /(?:^|\/)master-and-node-logs\.link\.txt$/;

/** Lists a run's files and gives each its local path. */
export class RunListing {
  readonly #names = new LocalNames();
  readonly warnings: string[] = [];

  constructor(
    private readonly storage: Storage,
    private readonly run: RunRef,
    private readonly signal: AbortSignal,
  ) {}

  /** The metadata and the build log, in one request however large the run is. */
  async topLevel(): Promise<RemoteFile[]> {
    const prefix = `${this.run.path}/`;
    const { objects } = await this.storage.list(this.run.bucket, { prefix, delimiter: "/" }, this.signal);
    return this.#place(objects, prefix, "");
  }

  async everything(): Promise<RemoteFile[]> {
    const prefix = `${this.run.path}/`;
    return this.#place((await this.storage.list(this.run.bucket, { prefix }, this.signal)).objects, prefix, "");
  }

  /** A scale job uploads its node logs to a second bucket. They go beside the link, where other jobs have them. */
  async linkedFrom(files: RemoteFile[], instances: readonly ProwInstance[]): Promise<RemoteFile[]> {
    const link = files.find((file) => NODE_LOGS_LINK.test(file.path));
    if (link === undefined) return [];
    const address = await this.storage.readText(link.object.bucket, link.object.name, this.signal);
    try {
      const { bucket, prefix } = linkedFolder(address ?? "", instances);
      const { objects } = await this.storage.list(bucket, { prefix }, this.signal);
      if (objects.length === 0)
        throw new FetchError("not-found", `${addressOf({ bucket, path: prefix })} is empty or has expired.`);
      const folder = link.object.name.slice(this.run.path.length + 1, -posix.basename(link.path).length);
      const taken = new Set(files.map((file) => file.path));
      return this.#place(objects, prefix, folder).map((file) =>
        taken.has(file.path)
          ? { ...file, path: this.#names.pathOf(`${folder}${bucket}/${file.object.name.slice(prefix.length)}`) }
          : file,
      );
    } catch (error) {
      if (!(error instanceof FetchError) || error.kind === "network" || error.kind === "server") throw error;
      this.warnings.push(`The node logs that ${link.path} points to were not fetched. ${error.message}`);
      return [];
    }
  }

  #place(objects: StoredObject[], prefix: string, folder: string): RemoteFile[] {
    const byName = new Map(objects.map((object) => [object.name, object]));
    return [...byName.values()]
      .filter(({ name, size }) => name.startsWith(prefix) && !(name.endsWith("/") && size === 0))
      .map((object) => ({
        object,
        size: object.size,
        path: this.#names.pathOf(folder + object.name.slice(prefix.length)),
      }));
  }
}

/** The job wrote the link, so it is followed only into a folder of a bucket, never to a host. */
function linkedFolder(address: string, instances: readonly ProwInstance[]): { bucket: string; prefix: string } {
  const [, bucket, path] = /^gs:\/\/([\w.-]+)\/(\S*[^\s/])\/*$/.exec(address.trim()) ?? [];
  if (bucket && path) return { bucket, prefix: `${path}/` };
  const link = findLink(address, instances)?.link;
  if (link?.kind !== "run") throw new FetchError("bad-link", "It does not name a folder in a bucket.");
  return { bucket: link.run.bucket, prefix: `${posix.join(link.run.path, link.file ?? "")}/` };
}
