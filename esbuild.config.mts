import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { buildKernel } from "./src/indexing/assembly/build.mts";
import { parseSignatureFile } from "./src/signatures/file";

const CATALOGUE_FOLDER = "src/signatures/catalogue";
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Most starts need none of these, and merely parsing them costs time, so each is a file of its own in `dist/lib`. */
const LARGE_LIBRARIES = ["fuse.js", "saxes", "tar", "undici", "yaml", "yauzl", "zod"];

const loadLibrariesApart: Plugin = {
  name: "load-libraries-apart",
  setup(bundler) {
    const filter = new RegExp(`^(${LARGE_LIBRARIES.join("|")})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path: `./lib/${path}.js`, external: true }));
  },
};

const loadPeekApart: Plugin = {
  name: "load-peek-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/peek$/ }, () => ({ path: "./peek.js", external: true }));
  },
};

/** esbuild copies the whole API for each file that imports `vscode`, which slows the activation. */
const copyVscodeOnce: Plugin = {
  name: "copy-vscode-once",
  setup(bundler) {
    const namespace = "vscode-once";
    bundler.onResolve({ filter: /^vscode$/ }, (args) =>
      args.namespace === namespace ? { external: true } : { path: args.path, namespace },
    );
    bundler.onLoad({ filter: /^vscode$/, namespace }, () => ({ contents: 'export * from "vscode";' }));
  },
};

const FOR_NODE: BuildOptions = {
  platform: "node",
  target: "node20.18",
  format: "cjs",
  // Only a package's ES build can be tree-shaken, and jsonc-parser's other build cannot be bundled at all.
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
};
const PROGRAM: BuildOptions = { ...FOR_NODE, plugins: [loadLibrariesApart] };

const BUNDLES: BuildOptions[] = [
  {
    ...PROGRAM,
    entryPoints: { extension: "src/extension.ts" },
    plugins: [loadLibrariesApart, loadPeekApart, copyVscodeOnce],
  },
  { ...PROGRAM, entryPoints: { peek: "src/engine/peek.ts" } },
  { ...PROGRAM, entryPoints: { cli: "src/cli/main.ts" }, banner: { js: "#!/usr/bin/env node" } },
  { ...PROGRAM, entryPoints: { mcpServer: "src/cli/mcp/server.ts" } },
  { ...PROGRAM, entryPoints: { chatTools: "src/agents/callTool.ts" } },
  { ...PROGRAM, entryPoints: { engineWorker: "src/engine/worker.ts" } },
  { ...PROGRAM, entryPoints: { signatureWorker: "src/engine/signatureWorker.ts" } },
  { ...PROGRAM, entryPoints: { reportWorker: "src/engine/reportWorker.ts" } },
  { ...PROGRAM, entryPoints: { acrossWorker: "src/engine/across/worker.ts" } },
  { ...PROGRAM, entryPoints: { scanWorker: "src/indexing/scanWorker.ts" } },
  {
    platform: "browser",
    target: "chrome120",
    entryPoints: { timeline: "src/webview/main.ts", keepPage: "src/webview/keepPage.ts" },
  },
  { target: "chrome120", entryPoints: ["src/webview/timeline.css", "src/webview/compare.css"] },
  { ...FOR_NODE, entryPoints: Object.fromEntries(LARGE_LIBRARIES.map((name) => [`lib/${name}`, name])) },
];

await mkdir("dist", { recursive: true });
const results = await Promise.allSettled([writeCatalogue(), buildKernel("dist/scan.wasm"), writeBundles()]);
for (const result of results) {
  if (result.status === "rejected") {
    console.error(String(result.reason));
    process.exitCode = 1;
  }
}

async function writeBundles(): Promise<void> {
  const bundledFiles = (await Promise.all(BUNDLES.map(bundle))).flat();
  await Promise.all(["extension", "cli", "scanWorker"].map((name) => escapeWideCharacters(`dist/${name}.js`)));
  const packages = new Set(bundledFiles.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...packages].sort().map(licenceNotice));
  await writeFile("dist/third-party-licences.txt", notices.join(`\n${"-".repeat(80)}\n\n`));
}

/**
 * One such character makes V8 hold and scan the whole source at two bytes each, which slows the start. esbuild
 * leaves them in regular expressions and tagged templates, where an escape means the same.
 */
async function escapeWideCharacters(file: string): Promise<void> {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  await writeFile(file, (await readFile(file, "utf8")).replace(/[\u0080-\uffff]/g, escape));
}

/** Returns the files that went into it. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const common = { bundle: true, minify: true, outdir: "dist", logLevel: "silent" } as const;
  const { metafile } = await build({ ...common, ...options, metafile: true });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

/** The licences of the bundled libraries ask that their text goes with every copy. */
async function licenceNotice(folder: string): Promise<string> {
  const manifest = JSON.parse(await readFile(`${folder}/package.json`, "utf8")) as Record<string, string>;
  const files = (await readdir(folder)).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts = await Promise.all(files.map((name) => readFile(`${folder}/${name}`, "utf8")));
  return [`${manifest.name} ${manifest.version} (${manifest.license})\n`, ...texts].join("\n");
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
