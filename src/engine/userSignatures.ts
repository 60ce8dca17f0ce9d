import { readFile } from "node:fs/promises";
import { messageOf } from "../model/format";
import type { SignatureProblem } from "../model/signature";
import { decode } from "../run/decode";
import { problemsOf } from "../signatures/check";
import { parseSignatureFile } from "../signatures/file";
import { overlay } from "../signatures/overlay";
import type { PreparedSignature } from "../signatures/prepared";

export async function addUserSignatures(
  builtIn: PreparedSignature[],
  paths: readonly string[],
): Promise<{ signatures: PreparedSignature[]; problems: SignatureProblem[] }> {
  const files = [];
  const problems: SignatureProblem[] = [];
  for (const path of paths) {
    try {
      files.push(parseSignatureFile(path, decode(await readFile(path))));
    } catch (error) {
      problems.push({ file: path, line: 1, message: `The file cannot be read: ${messageOf(error)}` });
    }
  }
  return { signatures: overlay(builtIn, files), problems: [...problems, ...problemsOf(builtIn, files)] };
}
