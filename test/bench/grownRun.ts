import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusRun } from "../support/corpus";
import { RecordedNode } from "./bystander";
import { keptRun, write } from "./keptRun";

/** `nodes`: about 50 MB each. `huge`: one node. `many`: 5,000 small nodes. `gzip`: as `nodes`, gzipped. */
export type Shape = "nodes" | "huge" | "many" | "gzip";

export interface Recordings {
  failing: string;
  /** The run whose workers are replayed. */
  healthy: string;
}

const NODE_BYTES = 50e6;
const MANY_NODES = 5000;
const NODE_LOGS = ["kubelet.log", "containerd.log"];

/** The run in which the CNI plugin hangs, and the healthy one. */
export function usualRecordings(): Recordings {
  return { failing: corpusRun("recorded", "883624").root, healthy: corpusRun("recorded", "570495").root };
}

/** The failing run with bystander nodes added up to about a size. They are in `artifacts/bystander-NNNN/`. */
export function grownRun(recordings: Recordings, bytes: number, shape: Shape = "nodes"): Promise<string> {
  return keptRun(recordings.failing, `${shape}-${bytes}`, (run) => addBystanders(run, recordings, bytes, shape));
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
      const path = join(run, "artifacts", node, shape === "gzip" ? `${file}.gz` : file);
      await write(path, share < 1 ? cut(pieces, share) : copies(pieces), share >= 1);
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
