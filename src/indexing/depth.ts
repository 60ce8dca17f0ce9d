import { sum } from "../model/collections";
import type { RunFile } from "../model/run";
import { CONTROL_PLANE_COMPONENTS } from "./merge/nodeNames";

// Parsing the warnings and ties of a log costs over ten times as much as skimming it for its times and names.

/** Below this, scanning in full takes a fraction of a second. */
export const SKIM_ABOVE_BYTES = 8 << 20;

interface SizedFile {
  file: RunFile;
  bytes: number;
}

/** For one question: the logs of worker nodes, few of which it will touch. */
export function workerLogs(logs: readonly SizedFile[], skimAboveBytes: number): Set<RunFile> {
  const controlPlanes = new Set(
    logs.filter(({ file }) => CONTROL_PLANE_COMPONENTS.has(file.component)).map(({ file }) => file.node),
  );
  const ofWorkers = logs.filter(({ file }) => file.node !== null && !controlPlanes.has(file.node));
  const bytes = sum(ofWorkers.map((log) => log.bytes));
  return new Set(bytes > skimAboveBytes ? ofWorkers.map(({ file }) => file) : []);
}

/** For a first look that a full scan follows: all but the smallest, so that every file can soon be read. */
export function largeLogs(logs: readonly SizedFile[], skimAboveBytes: number): Set<RunFile> {
  let total = 0;
  const large = logs.toSorted((a, b) => a.bytes - b.bytes).filter(({ bytes }) => (total += bytes) > skimAboveBytes);
  return new Set(large.map(({ file }) => file));
}

export function noLogs(): Set<RunFile> {
  return new Set();
}

/** Picks the logs that need only be skimmed. */
export type SkimRule = (logs: readonly SizedFile[], skimAboveBytes: number) => Set<RunFile>;
