import type { z } from "zod";
import { analysePattern, problemOfPattern } from "./pattern";
import type { PreparedSignature } from "./prepared";
import { inferredSchema, signatureSchema, type WrittenSignature } from "./schema";

/** What is wrong with a signature, and under which of its keys. */
export interface Fault {
  path: PropertyKey[];
  message: string;
}

type Outcome = { signature: PreparedSignature; matches: string[]; ignores: string[] } | { faults: Fault[] };

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

/** Checks one item of a signature file, fills in its defaults and analyses its patterns. */
export function prepareSignature(value: unknown): Outcome {
  const parsed = signatureSchema.safeParse(value, { reportInput: true });
  const outcome = parsed.success ? prepare(parsed.data) : { faults: parsed.error.issues.flatMap(faultsOf) };
  if (!("faults" in outcome)) return outcome;
  const id = signatureSchema.pick({ id: true }).loose().safeParse(value).data?.id;
  const name = id === undefined ? "A signature" : `Signature "${id}"`;
  return { faults: outcome.faults.map(({ path, message }) => ({ path, message: `${name} is not used: ${message}` })) };
}

/** Checks one item under `inferred`, which has no pattern and so matches no line. */
export function prepareInferred(value: unknown): Outcome {
  const parsed = inferredSchema.safeParse(value, { reportInput: true });
  if (!parsed.success) return { faults: parsed.error.issues.flatMap(faultsOf) };
  return prepare({ ...parsed.data, pattern: [], meaning: parsed.data.title });
}

function prepare(written: WrittenSignature): Outcome {
  const { pattern, unless, literals, within, matches, ignores, next, source, ...rest } = written;
  const analyses = listOf(pattern).map((each) => analysePattern(each, listOf(literals)));
  const faults = [
    ...faultsAt(
      "pattern",
      analyses.map((analysis) => ("problem" in analysis ? analysis.problem : undefined)),
    ),
    ...faultsAt("unless", listOf(unless).map(problemOfPattern)),
  ];
  if (faults.length > 0) return { faults };
  const signature: PreparedSignature = {
    ...rest,
    patterns: listOf(pattern),
    analyses: analyses.filter((analysis) => "literals" in analysis),
    unless: listOf(unless),
    withinSeconds: parseInt(within, 10) * (SECONDS[within.slice(-1)] ?? 1),
    next: next ?? "",
    source: source ?? "",
  };
  return { signature, matches: listOf(matches), ignores: listOf(ignores) };
}

function faultsAt(key: string, problems: (string | undefined)[]): Fault[] {
  return problems.flatMap((problem, index) =>
    problem ? [{ path: [key, index], message: `"${key}": ${problem}` }] : [],
  );
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys(signatureSchema.shape).join(", ");
    return issue.keys.map((key) => ({ path: [key], message: `"${key}" is not one of the keys ${known}.` }));
  }
  if (path.length === 0) return [{ path, message: "it must have the keys id, title, pattern and meaning." }];
  const key = `"${String(path[0])}"`;
  return [{ path, message: issue.input === undefined ? `${key} is missing.` : `${key}: ${issue.message}.` }];
}

function listOf(value: string | string[] | undefined): string[] {
  return value === undefined ? [] : [value].flat();
}
