import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { SignatureProblem } from "../model/signature";
import type { Catalogue } from "../signatures/catalogue";
import { compileCatalogue, type CompileOptions } from "../signatures/compile";
import type { PreparedSignature } from "../signatures/prepared";

/** The built-in signatures under the user's own. A file's problems cost only the signatures that have them. */
export async function loadCatalogue(
  distDir: string,
  signatureFiles: readonly string[],
  options?: CompileOptions,
): Promise<{ catalogue: Catalogue; problems: SignatureProblem[] }> {
  const builtIn = JSON.parse(await readFile(join(distDir, "catalogue.json"), "utf8")) as PreparedSignature[];
  if (signatureFiles.length === 0) return { catalogue: compileCatalogue(builtIn), problems: [] };
  // The YAML parser and the schema are slow to load, and most runs need neither.
  const { addUserSignatures } = await import("./userSignatures");
  const { signatures, problems } = await addUserSignatures(builtIn, signatureFiles);
  return { catalogue: compileCatalogue(signatures, options), problems };
}
