import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSignatureFile, type SignatureFile } from "../../src/signatures/file";
import type { PreparedSignature } from "../../src/signatures/prepared";

const FOLDER = join(__dirname, "../../src/signatures/catalogue");

let files: SignatureFile[] | undefined;

export function builtInFiles(): SignatureFile[] {
  files ??= readdirSync(FOLDER)
    .sort()
    .map((name) => parseSignatureFile(name, readFileSync(join(FOLDER, name), "utf8")));
  return files;
}

export function builtInSignatures(): PreparedSignature[] {
  return builtInFiles().flatMap((file) => file.signatures.map(({ signature }) => signature));
}
