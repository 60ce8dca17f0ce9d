import { withoutLabels, withoutTags } from "../../failures/names";
import type { RunIndex } from "../../indexing/runIndex";
import type { Failure } from "../../model/failure";
import { escapeRegExp } from "../../model/format";
import type { FailureShortcuts } from "../../model/issue";
import { encodeQuery } from "../../model/issueText";

const TRIAGE_PAGE = "https://storage.googleapis.com/k8s-triage/index.html";
/** GitHub refuses a search of more than 256 characters. */
const PHRASE_LENGTH = 200;
const LINES_READ = 20;

export function shortcutsOf(index: RunIndex, failure: Failure): FailureShortcuts {
  const { test } = failure;
  const words = (withoutTags(test) || test).replace(/["\\\p{Cc}]/gu, " ");
  return {
    test,
    rerunCommand: rerunCommandOf(index, failure),
    searchPhrase: words.length > PHRASE_LENGTH ? words.slice(-PHRASE_LENGTH).replace(/^\S* /, "") : words,
    triageUrl: triagePageUrl(test),
  };
}

/** The page reads `test` as a regular expression, and leaves presubmits out unless asked. */
export function triagePageUrl(test: string): string {
  return `${TRIAGE_PAGE}?${encodeQuery({ pr: "1", test: escapeRegExp(withoutLabels(test)) })}`;
}

function rerunCommandOf(index: RunIndex, { test, kind, framework, goPackage, attempts }: Failure): string | null {
  if (kind !== "test" || framework === null) return null;
  if (framework === "go-test") {
    const pattern = test.split("/").map((part) => `^${escapeRegExp(part)}$`);
    const target = goPackage !== null && /^[\w.][\w./~-]*$/.test(goPackage) ? goPackage : "./...";
    return `go test ${target} -count=1 -run ${shellQuoted(pattern.join("/"))}`;
  }
  // Ginkgo matches the text of a spec, and some reports add the labels to it.
  const focus = `--focus=${shellQuoted(escapeRegExp(withoutLabels(test)))}`;
  const [{ at, block }] = attempts;
  const opening = index.lines(at.file, block.fromLine, Math.min(block.toLine, block.fromLine + LINES_READ)).join("\n");
  const suite = /k8s\.io\/kubernetes\/(test\/e2e(?:_node|_kubeadm)?)\//.exec(opening)?.[1];
  return suite ? `ginkgo ${focus} ./${suite}` : `ginkgo -r ${focus}`;
}

function shellQuoted(text: string): string {
  return `'${text.replace(/\p{Cc}/gu, ".").replaceAll("'", `'\\''`)}'`;
}
