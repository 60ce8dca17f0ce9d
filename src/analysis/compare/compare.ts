import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { Comparison, RunProfile } from "../../model/comparison";
import { formatCount } from "../../model/format";
import { listed } from "../wording";
import { changesBetween, hasCutFlags } from "./changes";
import { newErrorsOf } from "./newErrors";
import { ownProfile } from "./profile";

const MAX_NEW_ERRORS = 100;
const NAMES_LISTED = 8;

/** What is new in a run and what changed, against a baseline. The run's causes decide what is most telling. */
export async function compare(index: RunIndex, baseline: RunProfile, causes: readonly Cause[]): Promise<Comparison> {
  const own = await ownProfile(index);
  const newErrors = await newErrorsOf(index, baseline, causes, MAX_NEW_ERRORS);
  const { name, failed, info } = baseline;
  return {
    baseline: { name, failed, job: info.job, started: info.started, result: info.result },
    newErrors: newErrors.first,
    changes: changesBetween(baseline, own),
    warnings: warningsOf(own, baseline),
    notes: [
      ...gapsOf(own, baseline),
      ...(newErrors.more > 0 ? [`Left out: ${formatCount(newErrors.more, "less telling new error")}.`] : []),
    ],
  };
}

function warningsOf({ info }: RunProfile, baseline: RunProfile): string[] {
  const { job, id, started, result } = baseline.info;
  if (id !== null && id === info.id && job === info.job) return ["The baseline is this same run."];
  const isLater = started !== null && info.started !== null && started > info.started;
  return [
    job && info.job && job !== info.job && `The baseline is from another job, ${job}, so it may differ by design.`,
    baseline.failed && "The baseline did not pass, so an error that it has too may still be the cause.",
    baseline.logs.size === 0 && "The baseline has no logs, so nothing can count as new. They may have expired.",
    result === null && !baseline.failed && "The baseline records no result. No failure was found in it.",
    result === "PENDING" && "The baseline had not finished, so errors from late in a run may only seem new.",
    isLater && "The baseline started after this run: “before” is the baseline's value all the same.",
  ].filter((warning) => typeof warning === "string");
}

function gapsOf(own: RunProfile, baseline: RunProfile): string[] {
  const lacking = [...own.logs].flatMap(([log, { kinds }]) => (kinds.size > 0 && !baseline.logs.has(log) ? log : []));
  const fewer = [...own.logs].flatMap(([log, { writers }]) => {
    const there = baseline.logs.get(log)?.writers ?? writers;
    return there < writers ? `${log} (${there} against ${writers})` : [];
  });
  const topics = new Set([...own.setup.keys(), ...baseline.setup.keys()]);
  const oneSided = [...topics].filter((topic) => own.setup.has(topic) !== baseline.setup.has(topic));
  const cut = [...own.setup].flatMap(([topic, ours]) =>
    hasCutFlags(baseline.setup.get(topic) ?? ours, ours) ? topic : [],
  );
  return [
    [lacking, "The baseline lacks these logs, which proves nothing, so none of their errors counts as new"] as const,
    [fewer, "The baseline has these logs from fewer nodes or pods, so some errors may only seem new"] as const,
    [cut, "Compared only in part, because one of the two runs logs just some of them"] as const,
    [oneSided, "Not compared, because only one of the two runs records it"] as const,
  ].flatMap(([names, finding]) => (names.length > 0 ? `${finding}: ${listed(names.sort(), NAMES_LISTED)}.` : []));
}
