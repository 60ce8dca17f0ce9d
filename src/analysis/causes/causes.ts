import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { Failure } from "../../model/failure";
import { memoize } from "../../model/memo";
import type { InBaseline } from "../ranking/focus";
import { titledByStack } from "../stacks/inCause";
import { groupCauses, needingCause } from "./alike";
import type { Finding } from "./finding";
import { gravestProblems } from "./gravest";
import { investigate, MAX_INVESTIGATED } from "./investigate";
import type { Failed } from "./ownWords";
import { settle } from "./settle";

/** The run's likely causes, best first. Failures with one root are one cause. */
export async function findCauses(index: RunIndex, inBaseline?: InBaseline): Promise<Cause[]> {
  if (index.info.result === "SUCCESS") return [];
  return inBaseline ? rankCauses(index, inBaseline) : causesAlone(index);
}

/** The causes of one failed attempt, best first. */
export async function causesOf(index: RunIndex, failed: Failed, inBaseline?: InBaseline): Promise<Finding[]> {
  const { findings } = await investigate(index, failed.failure, failed.attempt, inBaseline);
  return settle(index, failed, findings);
}

const causesAlone = memoize((index: RunIndex) => index.remembered("causes", () => rankCauses(index, undefined)));

async function rankCauses(index: RunIndex, inBaseline: InBaseline | undefined): Promise<Cause[]> {
  if (index.failures.length === 0) return statesNoOutcome(index) ? gravestProblems(index) : [];
  const found = new Map<Failure, Finding[]>();
  for (const failure of needingCause(index.failures).slice(0, MAX_INVESTIGATED))
    found.set(failure, await causesOf(index, { failure, attempt: failure.attempts[0] }, inBaseline));
  return groupCauses(index.failures, found).map((cause) => titledByStack(index, cause));
}

function statesNoOutcome({ info, tally }: RunIndex): boolean {
  return info.result === null && tally.passed === 0;
}
