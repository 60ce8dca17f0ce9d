import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const SOURCES = fileURLToPath(new URL(".", import.meta.url));
const COMPILER = createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js");
/** The compiler is WebAssembly too, and optimising it takes longer than running it. */
const NODE_FLAGS = ["--enable-source-maps", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"];
const COMPILER_FLAGS = ["-O3", "--enable", "simd", "--runtime", "stub", "--use", "abort=", "--noAssert"];

/** Compiles this folder to WebAssembly, unless nothing in it has changed. */
export async function buildKernel(outFile: string): Promise<void> {
  const built = statSync(outFile, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = [...readdirSync(SOURCES), "../kernel/flags.ts"];
  if (sources.every((name) => statSync(join(SOURCES, name)).mtimeMs < built)) return;
  const files = [relative(".", join(SOURCES, "index.ts")), "--outFile", outFile];
  await promisify(execFile)(process.execPath, [...NODE_FLAGS, COMPILER, ...files, ...COMPILER_FLAGS]);
}
