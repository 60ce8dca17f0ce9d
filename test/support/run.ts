import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { indexRun } from "../../src/indexing/indexRun";
import type { IndexOptions } from "../../src/indexing/options";
import type { RunIndex } from "../../src/indexing/runIndex";
import type { Catalogue } from "../../src/signatures/catalogue";
import { compileCatalogue } from "../../src/signatures/compile";
import { builtInSignatures } from "./catalogue";
import { builtKernel } from "./kernel";

const scratch = mkdtempSync(join(tmpdir(), "prowlens-runs-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

let builtIn: Catalogue | undefined;

/** Indexes a run written inline. Each file starts with a line `//- path`, whose indentation its lines lose. */
export function indexFixture(text: string, options: Partial<IndexOptions> = {}): Promise<RunIndex> {
  return indexFolder(writeFixture(text), options);
}

/** Indexes a run on disk with the built-in signatures and an empty cache. */
export async function indexFolder(path: string, options: Partial<IndexOptions> = {}): Promise<RunIndex> {
  return indexRun(path, {
    catalogue: options.catalogue ?? builtInCatalogue(),
    cacheDir: emptyFolder(),
    kernelFile: await builtKernel(),
    ...options,
  });
}

export function builtInCatalogue(): Catalogue {
  return (builtIn ??= compileCatalogue(builtInSignatures()));
}

/** Writes a fixture's files to a folder that is removed when the tests end. */
export function writeFixture(text: string): string {
  const folder = join(emptyFolder(), "run");
  mkdirSync(folder);
  for (const [path, lines] of filesIn(text)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), lines.map((line) => `${line}\n`).join(""));
  }
  return folder;
}

export function emptyFolder(): string {
  return mkdtempSync(join(scratch, "t"));
}

function filesIn(text: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  const all = text.trimEnd().split("\n");
  // A fixture that starts right after its opening quote takes the indentation of its second line.
  const indent = /^ */.exec(all.slice(1).find((line) => line.trim() !== "") ?? "")?.[0].length ?? 0;
  let lines: string[] = [];
  for (const line of all) {
    const path = /^\s*\/\/- (.+)$/.exec(line)?.[1];
    if (path === undefined) lines.push(line.replace(new RegExp(`^ {0,${indent}}`), ""));
    else files.set(path, (lines = []));
  }
  return files;
}
