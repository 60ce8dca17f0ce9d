import { keep } from "./keep";

const SUITE_NODE =
  /^\[((?:Synchronized|Report)?(?:Before|After)Suite|DeferCleanup \(Suite\))\]|^((?:Before|After)Suite)$/;
const NODE_TYPES = String.raw`It|Measurement|(?:Just|Report)?(?:Before|After)(?:Each|All)|DeferCleanup(?: \(\w+\))?`;
const SPEC_NODE = new RegExp(String.raw`(?<=^| )(?:TOP-LEVEL )?\[(?:${NODE_TYPES})\](?= |$)`, "g");
const TAGS = /\[[^[\]]*\]/g;

export interface SpecName {
  test: string;
  kind: "test" | "setup";
}

/** A Ginkgo spec's name without the node that failed, which each kind of report puts in another place. */
export function specName(text: string): SpecName {
  const name = text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .replace(/^\[Top Level\] /, "");
  const suiteNode = SUITE_NODE.exec(name);
  if (suiteNode) return { test: keep(suiteNode[1] ?? name), kind: "setup" };
  return { test: keep(name.replace(SPEC_NODE, "").replace(/ {2,}/g, " ").trim()), kind: "test" };
}

/** What is left of a name whichever report gives it. Some append the spec's labels, and some do not. */
export function withoutLabels(test: string): string {
  let name = test;
  while (name.endsWith("]") && name.lastIndexOf(" [") > 0) name = name.slice(0, name.lastIndexOf(" ["));
  return name;
}

/** Whether two spellings can be one package. gotestsum leaves out the module's path. */
export function samePackage(a: string | null, b: string | null): boolean {
  return a === null || b === null || a === b || a === "." || b === "." || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}

/** A name without its bracketed tags, wherever they stand. At `-vv`, Ginkgo puts labels in the middle. */
export function withoutTags(test: string): string {
  return test.replace(TAGS, "").replace(/ {2,}/g, " ").trim();
}

/** How many labels one spelling of a spec's name adds to another. Infinity if they cannot be the same spec. */
export function labelsAdded(a: string, b: string): number {
  if (withoutTags(a) !== withoutTags(b)) return Infinity;
  const [ofA, ofB] = [tagsOf(a), tagsOf(b)];
  const all = new Set([...ofA, ...ofB]).size;
  return all === Math.max(ofA.size, ofB.size) ? Math.abs(ofA.size - ofB.size) : Infinity;
}

function tagsOf(test: string): Set<string> {
  return new Set(test.match(TAGS)?.flatMap((tags) => tags.slice(1, -1).split(", ")));
}
