import { readEntries } from "../log/entries";
import { CONDITIONS, type SignatureProblem } from "../model/signature";
import { compileCatalogue } from "./compile";
import type { DefinedSignature, SignatureFile } from "./file";
import type { PreparedSignature } from "./prepared";

/** All that is wrong with a team's files: what parsing found, ids that name nothing, and examples that fail. */
export function problemsOf(builtIn: readonly PreparedSignature[], files: readonly SignatureFile[]): SignatureProblem[] {
  const own = files.flatMap(({ signatures }) => signatures.map(({ signature }) => signature));
  const ids = new Set([...builtIn, ...own].map(({ id }) => id));
  return files.flatMap(({ file, signatures, mutes, problems }) => {
    const unknownMutes = mutes
      .filter(({ id }) => !ids.has(id))
      .map(({ id, line }) => ({ file, line, message: `There is no signature "${id}" to mute.` }));
    const faults = signatures.flatMap((defined) =>
      [...danglingEdges(defined.signature, ids), ...failingExamples(defined, file)].map((message) => ({
        file,
        line: defined.line,
        message,
      })),
    );
    return [...problems, ...unknownMutes, ...faults].sort((a, b) => a.line - b.line);
  });
}

function danglingEdges({ id, explains, endedBy }: PreparedSignature, ids: Set<string>): string[] {
  return [
    ...explains
      .filter((name) => !ids.has(name) && !Object.hasOwn(CONDITIONS, name))
      .map((name) => `Signature "${id}" explains "${name}", which is neither a condition nor a signature.`),
    ...endedBy
      .filter((name) => !ids.has(name))
      .map((name) => `Signature "${id}" is ended by "${name}", which is not a signature.`),
  ];
}

function failingExamples({ signature, line, matches, ignores }: DefinedSignature, file: string): string[] {
  const runaways: string[] = [];
  const catalogue = compileCatalogue([{ ...signature, origin: { file, line } }], {
    onRunaway: ({ message }) => runaways.push(message),
  });
  // An example may be a whole line or, as in a draft, a message that must not be peeled again.
  const isMatched = (example: string): boolean =>
    catalogue.match(example, null) !== undefined ||
    [...readEntries(example.split("\n"))].some(({ message, component }) => catalogue.match(message, component));
  const failures = [
    ...matches.filter((example) => !isMatched(example)).map((example) => `does not match its example: ${example}`),
    ...ignores.filter(isMatched).map((example) => `matches a line that it should ignore: ${example}`),
  ];
  return catalogue.intact ? failures.map((failure) => `Signature "${signature.id}" ${failure}`) : runaways;
}
