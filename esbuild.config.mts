import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { build, type BuildOptions } from "esbuild";
import { parseSignatureFile } from "./src/signatures/file";

const CATALOGUE_FOLDER = "src/signatures/catalogue";

const FOR_NODE: BuildOptions = {
  platform: "node",
  target: "node20.18",
  format: "cjs",
  external: ["vscode"],
  // Only a package's ES build can be tree-shaken, and jsonc-parser's other build cannot be bundled at all.
  mainFields: ["module", "main"],
};

const BUNDLES: BuildOptions[] = [
  { ...FOR_NODE, entryPoints: { extension: "src/extension.ts" } },
  { ...FOR_NODE, entryPoints: { cli: "src/cli/main.ts" }, banner: { js: "#!/usr/bin/env node" } },
  { ...FOR_NODE, entryPoints: { engineWorker: "src/engine/worker.ts" } },
  { ...FOR_NODE, entryPoints: { signatureWorker: "src/engine/signatureWorker.ts" } },
  { ...FOR_NODE, entryPoints: { scanWorker: "src/indexing/scanWorker.ts" } },
];

await mkdir("dist", { recursive: true });
const results = await Promise.allSettled([writeCatalogue(), ...BUNDLES.map(bundle)]);
for (const result of results) {
  if (result.status === "rejected") {
    console.error(String(result.reason));
    process.exitCode = 1;
  }
}

function bundle(options: BuildOptions): Promise<unknown> {
  return build({ bundle: true, minify: true, outdir: "dist", logLevel: "silent", ...options });
}

/** Validates the YAML once, here, so that opening a run needs neither a YAML parser nor a schema. */
async function writeCatalogue(): Promise<void> {
  const paths = (await readdir(CATALOGUE_FOLDER)).sort().map((name) => `${CATALOGUE_FOLDER}/${name}`);
  const files = await Promise.all(paths.map(async (path) => parseSignatureFile(path, await readFile(path, "utf8"))));
  const problems = files.flatMap((file) => file.problems);
  if (problems.length > 0) {
    throw new Error(problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join("\n"));
  }
  const signatures = files.flatMap((file) => file.signatures.map(({ signature }) => signature));
  await writeFile("dist/catalogue.json", JSON.stringify(signatures));
}
