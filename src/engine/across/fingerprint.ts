import { createHash } from "node:crypto";
import { escapeRegExp, uniqBy } from "es-toolkit";
import { parseLine } from "../../log/line";
import { templateOf } from "../../log/template";
import type { FingerprintedCause, RunCauses } from "../../model/across";
import type { Cause, Triage } from "../../model/answers";
import { distinct } from "../../model/collections";
import { shorten } from "../../model/format";

const QUOTE_LENGTH = 600;
const FAILURES_KEPT = 200;

/** The best cause of each failure that failed the run, with its fingerprint. It is small enough to remember. */
export function causesOfRun(triage: Triage): RunCauses {
  const { failures, causes } = triage;
  const fatal = failures.filter(({ flaky, incidental }) => !flaky && !incidental);
  const positions = (fatal.length > 0 ? fatal : failures).map((failure) => failures.indexOf(failure));
  const best = new Set(positions.map((position) => causes.find(({ explains }) => explains.includes(position))));
  const chosen = failures.length === 0 ? causes.slice(0, 1) : causes.filter((cause) => best.has(cause));
  const mask = maskOf(triage);
  const marked = chosen
    .filter((cause) => !saysOnlyThatItFailed(cause, triage))
    .map((cause): FingerprintedCause => ({
      ...cause,
      evidence: cause.evidence.map((step) => ({ ...step, text: shorten(step.text, QUOTE_LENGTH) })),
      fingerprint: createHash("sha256")
        .update(traitsOf(cause, triage, mask).join("\n"))
        .digest("hex")
        .slice(0, 12),
    }));
  return {
    causes: uniqBy(marked, ({ fingerprint }) => fingerprint),
    failures: failures
      .slice(0, FAILURES_KEPT)
      .map(({ test, flaky, reason }) => ({ test, flaky, template: mask(reason) })),
  };
}

/** Two runs that both lack a reason do not share one. */
function saysOnlyThatItFailed(
  { signature, confidence, evidence: [root], explains }: Cause,
  { failures }: Triage,
): boolean {
  const failure = failures[explains[0] ?? -1];
  return signature === null && confidence === "low" && failure?.kind === "job" && root?.file === failure.at?.file;
}

/** What makes two causes the same fault. */
function traitsOf(cause: Cause, { failures, files }: Triage, mask: (text: string) => string): string[] {
  const { signature, title, owner, evidence, explains } = cause;
  const [root] = evidence;
  const failure = failures[explains[0] ?? -1];
  const parsed = parseLine(root?.quote ?? root?.text ?? title);
  const component = files.find(({ file }) => file === root?.file)?.component;
  const isOwnWords = component === "build-log" || root?.file === failure?.at?.file;
  // One signature covers several subjects, such as whichever log fell silent. A title begins with its subject.
  const known = signature === null ? [] : [signature, mask(title).split(/[ :']/, 1).join()];
  if (signature !== null && (!isOwnWords || owner === "infrastructure")) return known;
  if (!isOwnWords) return [component ?? parsed.component ?? "", mask(parsed.message)];
  // Two compile errors share a signature, and two failed assertions may share all their words.
  const test = failure?.kind === "test" && signature === null ? [failure.test, mask(failure.reason)] : [];
  return [...known, ...test, mask(parsed.message.trim())];
}

/** The template masks what looks generated. The run also knows the names that do not, such as `kind-worker`. */
function maskOf({ files, causes }: Triage): (text: string) => string {
  const names = distinct([...files.map(({ node }) => node), ...causes.map(({ node }) => node)]);
  const longestFirst = names.sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(String.raw`\b(?:${longestFirst.join("|")})\b`, "g");
  return (text) => templateOf(names.length === 0 ? text : text.replace(pattern, "0"));
}
