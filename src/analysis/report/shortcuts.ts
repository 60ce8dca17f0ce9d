import { escapeRegExp } from "es-toolkit";
import { withoutLabels, withoutTags } from "../../failures/names";
import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import type { Failure } from "../../model/failure";
import type { FailureShortcuts } from "../../model/issue";
import { encodeQuery } from "../../model/issueText";
import { maskSecrets, SECRET_MASK } from "./secrets";

const TRIAGE_PAGE = "https://storage.googleapis.com/k8s-triage/index.html";
/** GitHub refuses a search of more than 256 characters. */
const PHRASE_LENGTH = 200;
const SHORTEST_PHRASE = 12;
const LINES_READ = 20;

export function shortcutsOf(index: RunIndex, failure: Failure): FailureShortcuts {
  const { test } = failure;
  const reasonPhrase = tellingPhrase(failure.attempts[0]);
  const words = maskSecrets(withoutTags(test) || test).replace(/["\\\p{Cc}]/gu, " ");
  return {
    test,
    rerunCommand: rerunCommandOf(index, failure),
    searchPhrase: words.length > PHRASE_LENGTH ? words.slice(-PHRASE_LENGTH).replace(/^\S* /, "") : words,
    reasonPhrase,
    triageUrl: triagePageUrl(test, reasonPhrase),
  };
}

/** Words that another run's failure would have too. They leave this machine, so secrets are masked first. */
export function tellingPhrase({ reason, message }: { reason: string; message: string }): string | null {
  const pieces = templateOf(maskSecrets(reason).replaceAll(SECRET_MASK, "0"))
    .split(/[*"\\…]/)
    .map((piece) => piece.replace(/^\W+|\W+$/g, ""))
    .filter((piece) => piece.length >= SHORTEST_PHRASE)
    .sort((a, b) => b.length - a.length);
  // A reason may join several lines of the message, which a search of the message would not find.
  const phrase = pieces.find((piece) => message.includes(piece)) ?? pieces[0];
  if (phrase === undefined) return null;
  return phrase.length > PHRASE_LENGTH ? phrase.slice(-PHRASE_LENGTH).replace(/^\S* /, "") : phrase;
}

/** The page reads `test` and `text` as regular expressions, and leaves presubmits out unless asked. */
export function triagePageUrl(test: string, phrase: string | null): string {
  const text: Record<string, string> = phrase === null ? {} : { text: escapeRegExp(phrase).replaceAll(" ", "\\s+") };
  return `${TRIAGE_PAGE}?${encodeQuery({ pr: "1", test: escapeRegExp(withoutLabels(test)), ...text })}`;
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
