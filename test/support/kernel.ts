import { resolve } from "node:path";
import { buildKernel } from "../../src/indexing/assembly/build.mts";

const KERNEL_FILE = resolve(__dirname, "../../dist/scan.wasm");
let built: Promise<void> | undefined;

/** The path of the scanner's WebAssembly, compiled if its source has changed, so that one test file can run alone. */
export async function builtKernel(): Promise<string> {
  await (built ??= buildKernel(KERNEL_FILE));
  return KERNEL_FILE;
}
