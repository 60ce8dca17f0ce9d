import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Line, Truth } from "../support/truth";

/** A changed copy of a run, and how to find a line or a node of the copy in the original. */
export interface Disturbed {
  original(place: Line): Line;
  originalNode(name: string): string;
}

/** Null where it does not apply to the run. */
type Disturbance = (source: string, target: string, truth: Truth, healthy: string | undefined) => Disturbed | null;

const UNCHANGED: Disturbed = { original: (place) => place, originalNode: (name) => name };
const CLOCK = /(?<![\d:])(\d\d):(\d\d):(\d\d)(?![\d:])/g;
const SILENCE_S = 10;

export const DISTURBANCES: Record<string, Disturbance> = {
  "names and ids changed": renameAll,
  "the node's clock 2 s fast": (source, target, truth) => skew(source, target, truth, 2),
  "the node's clock 2 s slow": (source, target, truth) => skew(source, target, truth, -2),
  "the healthy run mixed in": mixIn,
  "the control plane's logs in its pods' folders": inPods,
};

function renameAll(source: string, target: string): Disturbed {
  const nodes = nodesOf(source).sort((a, b) => b.length - a.length);
  const node = (name: string) => `host-${scramble(name, 5)}`;
  const rename = (text: string) =>
    nodes
      .reduce((renamed, name) => renamed.replaceAll(name, node(name)), text)
      .replace(/\b[0-9a-f]{64}\b|\b[0-9a-f]{32}\b/g, (id) => scramble(id, id.length))
      .replace(/[0-9a-f]{8}(?=([-_][0-9a-f]{4}){3}[-_][0-9a-f]{12})/g, (head) => scramble(head, 8))
      .replace(/\b172\.18\./g, "10.77.");
  const paths = new Map(filesOf(source).map((file) => [rename(file), file]));
  for (const [renamed, file] of paths) write(target, renamed, rename(read(source, file)));
  return {
    original: ({ file, line }) => ({ file: paths.get(file) ?? file, line }),
    originalNode: (renamed) => nodes.find((name) => node(name) === renamed) ?? renamed,
  };
}

function skew(source: string, target: string, truth: Truth, seconds: number): Disturbed | null {
  if (!truth.node) return null;
  for (const file of filesOf(source)) {
    const text = read(source, file);
    write(target, file, file.includes(`/${truth.node}/`) ? shift(text, seconds) : text);
  }
  return UNCHANGED;
}

/** As kind has them, each line behind the runtime's prefix. */
function inPods(source: string, target: string): Disturbed {
  const day = new Date(startOf(source) * 1000).toISOString().slice(0, 11);
  const paths = new Map<string, string>();
  for (const file of filesOf(source)) {
    const [, node, name] = /^artifacts\/([^/]+)\/(etcd|kube-(?!proxy)[\w-]+)\.log$/.exec(file) ?? [];
    if (!name) {
      write(target, file, read(source, file));
      continue;
    }
    const lines = read(source, file).trimEnd().split("\n");
    const times = lines.map((line) => /^(?!Trace).{0,40}?(\d\d:\d\d:\d\d\.\d+)/.exec(line)?.[1]);
    let time = times.find(Boolean);
    const path = `artifacts/${node}/pods/kube-system_${name}-${node}_${scramble(name, 32)}/${name}/0.log`;
    write(target, path, lines.map((line, at) => `${day}${(time = times[at] ?? time)}Z stderr F ${line}\n`).join(""));
    paths.set(path, file);
  }
  return { ...UNCHANGED, original: ({ file, line }) => ({ file: paths.get(file) ?? file, line }) };
}

/**
 * Merges each log of the healthy run into its counterpart, by time since the start. Nothing is added where the
 * counterpart is silent, since a stopped process writes nothing.
 */
function mixIn(source: string, target: string, _truth: Truth, healthy: string | undefined): Disturbed | null {
  if (!healthy) return null;
  const [own, theirs] = [nodesOf(source), nodesOf(healthy)];
  const asOwn = (text: string) => swapNames(text, theirs, own);
  const offset = startOf(source) - startOf(healthy);
  const origins = new Map<string, number[]>();
  for (const file of filesOf(source)) {
    const counterpart = swapNames(file, own, theirs);
    if (!file.endsWith(".log") || !existsSync(join(healthy, counterpart))) {
      write(target, file, read(source, file));
      continue;
    }
    const lines = timedLines(read(source, file));
    const alive = new Set(lines.map(({ second }) => second));
    const near = (second: number, step: number) =>
      Array.from({ length: SILENCE_S / 2 }, (_, i) => second + step * (i + 1)).some((s) => alive.has(s));
    const added = timedLines(asOwn(shift(read(healthy, counterpart), offset)))
      .filter(({ second }) => near(second, 1) && near(second, -1))
      .map((line) => ({ ...line, number: 0 }));
    const merged = [...lines, ...added].sort((a, b) => a.second - b.second);
    origins.set(
      file,
      merged.map(({ number }) => number),
    );
    write(target, file, merged.map(({ text }) => `${text}\n`).join(""));
  }
  return { ...UNCHANGED, original: ({ file, line }) => ({ file, line: origins.get(file)?.[line - 1] ?? line }) };
}

function timedLines(text: string): { text: string; number: number; second: number }[] {
  let second = 0;
  return text
    .trimEnd()
    .split("\n")
    .map((line, position) => {
      const clock = /^(?!Trace).{0,40}?(\d\d):(\d\d):(\d\d)\./.exec(line);
      if (clock) second = Math.max(second, Number(clock[1]) * 3600 + Number(clock[2]) * 60 + Number(clock[3]));
      return { text: line, number: position + 1, second };
    });
}

function shift(text: string, seconds: number): string {
  return text.replace(CLOCK, (_, h, m, s) =>
    new Date((h * 3600 + m * 60 + Number(s) + seconds) * 1000).toISOString().slice(11, 19),
  );
}

const scramble = (text: string, length: number) => createHash("sha256").update(text).digest("hex").slice(0, length);
const startOf = (run: string): number => JSON.parse(read(run, "started.json")).timestamp;
export const read = (root: string, file: string) => readFileSync(join(root, file), "utf8");

/** Both lists are sorted, which puts the control plane first. */
function swapNames(text: string, from: string[], to: string[]): string {
  return text.replace(new RegExp(from.toReversed().join("|"), "g"), (name) => to[from.indexOf(name)] ?? name);
}

function nodesOf(run: string): string[] {
  return readdirSync(join(run, "artifacts"), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))
    .sort();
}

export function filesOf(root: string): string[] {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
}

export function write(root: string, file: string, text: string): void {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}
