import { join } from "node:path";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { Entry } from "../../../src/model/entry";
import { DIST_DIR } from "../../support/engine";

export const SCAN_WORKER = join(DIST_DIR, "scanWorker.js");
export const SAMPLE_RUN = join(__dirname, "../../../media/sample/ci-kubernetes-e2e-stable/2136378838814883624");

/** 2026-01-02 at 10:00:00 UTC, the time of second 0. */
export const START = Date.UTC(2026, 0, 2, 10);
const STARTED = `//- started.json\n{"timestamp": ${START / 1000}}`;

export function at(second: number): number {
  return START + second * 1000;
}

function clockAt(second: number): string {
  return `${new Date(at(second)).toISOString().slice(11, 23)}000`;
}

export function klog(second: number, message: string, level = "I"): string {
  return `${level}0102 ${clockAt(second)}      81 main.go:7] ${message}`;
}

export function journal(second: number, writer: string, payload: string): string {
  return `Jan 02 ${clockAt(second)} ${writer}: ${payload}`;
}

export function logrus(second: number, message: string, level = "info"): string {
  return `time="${new Date(at(second)).toISOString()}" level=${level} msg="${message.replaceAll('"', '\\"')}"`;
}

export function cri(second: number, payload: string): string {
  return `${new Date(at(second)).toISOString()} stderr F ${payload}`;
}

/** A fixture from each file's lines, with a `started.json`. */
export function runOf(files: Record<string, string[]>): string {
  return [STARTED, ...Object.entries(files).flatMap(([path, lines]) => [`//- ${path}`, ...lines])].join("\n");
}

export function places(entries: Iterable<Entry>): string[] {
  return [...entries].map(({ file, line }) => `${file}:${line}`);
}

/** All that an index can tell, but for where its files are on disk. */
export async function contentsOf(index: RunIndex): Promise<unknown> {
  const { streams, failures, notes, skipped, identity } = index;
  const files = index.files.map((file) => ({ ...file, textPath: "", modified: 0 }));
  const found = places((await index.readEntries({ needles: ["sandbox", "E1225", "pod="] })).entries);
  const [episodes, pods, nodes] = [await index.readEpisodes(), await index.readPods(), identity.nodes()];
  const shapes = [...index.shapes().keys()].sort().map((shape) => [...index.countsOf(shape)]);
  return JSON.parse(JSON.stringify({ files, streams, failures, notes, skipped, episodes, pods, nodes, found, shapes }));
}
