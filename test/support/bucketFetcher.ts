import { Library } from "../../src/library/library";

/** Fetches `<link>` into `<folder>`, as a process that a test can kill. It starts only with a stand-in bucket. */
async function main([link = "", out]: string[]): Promise<void> {
  if (!process.env.STORAGE_EMULATOR_HOST) throw new Error("STORAGE_EMULATOR_HOST is not set.");
  const library = new Library({ timing: { retryMs: 1, stallMs: 20_000 } });
  const target = await library.resolve(link);
  if (target.kind === "run") await library.fetch(target.run, { out, all: true });
}

void main(process.argv.slice(2));
