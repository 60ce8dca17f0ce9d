import { createHash } from "node:crypto";
import {
  cpSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { RecordedNode } from "./bystander";

/** `nodes`: about 50 MB each. `huge`: one node. `many`: 5,000 small nodes. `gzip`: as `nodes`, gzipped. */
export type Shape = "nodes" | "huge" | "many" | "gzip";

export interface Recordings {
  failing: string;
  /** The run whose workers are replayed. */
  healthy: string;
}

const BENCH_FOLDER = join(tmpdir(), "prowlens-bench");
const SAMPLE = resolve(__dirname, "../../media/sample/ci-kubernetes-e2e-stable/2136378838814883624");
const NODE_BYTES = 50e6;
const MANY_NODES = 5000;
const NODE_LOGS = ["kubelet.log", "containerd.log"];

/** Takes the runs from a recorded corpus with its `truth.json`. Without one, the trimmed sample has to do for both. */
export function recordingsIn(corpus: string | undefined): Recordings {
  if (corpus === undefined) return { failing: SAMPLE, healthy: SAMPLE };
  const runs = JSON.parse(readFileSync(join(corpus, "truth.json"), "utf8")) as { run: string; fault: string }[];
  const healthy = runs.find(({ fault }) => fault === "none");
  const failing = runs.find(({ run }) => basename(run) === basename(SAMPLE)) ?? runs.find((run) => run !== healthy);
  if (!healthy || !failing) throw new Error(`${corpus} needs a healthy run and a failing one.`);
  return { failing: resolve(corpus, failing.run), healthy: resolve(corpus, healthy.run) };
}

/**
 * The folder of the failing run with bystander nodes added up to about a size. They are in `artifacts/bystander-NNNN/`.
 * It is kept in the temporary folder, and made only once.
 */
export async function grownRun(recordings: Recordings, bytes: number, shape: Shape = "nodes"): Promise<string> {
  const recipe = [readFileSync(__filename), readFileSync(join(__dirname, "bystander.ts")), JSON.stringify(recordings)];
  const digest = recipe.reduce((hash, part) => hash.update(part), createHash("sha1")).digest("hex");
  const folder = join(BENCH_FOLDER, `${shape}-${Math.round(bytes / 1e6)}mb-${digest.slice(0, 8)}`);
  if (existsSync(folder)) return folder;

  const draft = `${folder}.${process.pid}`;
  try {
    cpSync(recordings.failing, draft, { recursive: true });
    await addBystanders(draft, recordings, bytes, shape);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

async function addBystanders(run: string, recordings: Recordings, bytes: number, shape: Shape): Promise<void> {
  const sources = workersOf(recordings.healthy);
  const count = shape === "huge" ? 1 : shape === "many" ? MANY_NODES : Math.max(1, Math.round(bytes / NODE_BYTES));
  const end = timestampIn(recordings.failing, "finished.json");
  for (let index = 0; index < count; index++) {
    const source = sources[index % sources.length];
    if (!source) throw new Error(`${recordings.healthy} has no node with a kubelet.log.`);
    const node = `bystander-${String(index).padStart(4, "0")}`;
    const share = bytes / count / source.bytes;
    const rounds = share < 1 ? 1 : Math.round(bytes / count / source.roundBytes(node));
    for (const file of source.files) {
      const pieces = source.replay(file, node, rounds, end);
      await write(join(run, "artifacts", node, file), share < 1 ? cut(pieces, share) : copies(pieces), shape);
    }
  }
}

function workersOf(run: string): RecordedNode[] {
  const artifacts = join(run, "artifacts");
  const year = new Date(timestampIn(run, "started.json")).getUTCFullYear();
  return readdirSync(artifacts)
    .filter((node) => existsSync(join(artifacts, node, "kubelet.log")))
    .map((node) => {
      const logs = NODE_LOGS.map((file): [string, string] => [
        file,
        readFileSync(join(artifacts, node, file), "latin1"),
      ]);
      return new RecordedNode(node, new Map(logs), year);
    });
}

function timestampIn(run: string, file: string): number {
  return (JSON.parse(readFileSync(join(run, file), "utf8")) as { timestamp: number }).timestamp * 1000;
}

function* copies(pieces: Iterable<Buffer>): Iterable<Buffer> {
  for (const piece of pieces) yield Buffer.from(piece);
}

/** Keeps the first whole lines of each piece, for a node that is smaller than the recorded one. */
function* cut(pieces: Iterable<Buffer>, share: number): Iterable<Buffer> {
  for (const piece of pieces) yield Buffer.from(piece.subarray(0, piece.lastIndexOf("\n", piece.length * share) + 1));
}

async function write(path: string, pieces: Iterable<Buffer>, shape: Shape): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  if (shape === "gzip") await pipeline(pieces, createGzip({ level: 1 }), createWriteStream(`${path}.gz`));
  else await pipeline(pieces, createWriteStream(path));
}
