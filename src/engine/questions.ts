import type { RunIndex } from "../indexing/runIndex";
import { acrossQuestions } from "./questions/across";
import { briefQuestions } from "./questions/brief";
import { causeQuestions } from "./questions/causes";
import { chainQuestions } from "./questions/chains";
import { compareQuestions } from "./questions/compare";
import { describeQuestions } from "./questions/describe";
import { findQuestions } from "./questions/findInFile";
import type { QuestionContext } from "./questions/group";
import { navigationQuestions } from "./questions/navigation";
import { signatureQuestions } from "./questions/signatures";
import { storyQuestions } from "./questions/story";
import { timelineQuestions } from "./questions/timeline";

/** Everything that an open run can be asked. A new group is one file in `questions/` and one line here. */
const QUESTIONS = {
  ...acrossQuestions,
  ...briefQuestions,
  ...causeQuestions,
  ...chainQuestions,
  ...compareQuestions,
  ...describeQuestions,
  ...findQuestions,
  ...navigationQuestions,
  ...signatureQuestions,
  ...storyQuestions,
  ...timelineQuestions,
};

type Questions = typeof QUESTIONS;

export type Question = keyof Questions;
/** A question that takes nothing is asked with `{}`. */
export type Args<Q extends Question> = Parameters<Questions[Q]> extends [RunIndex, infer A, ...unknown[]] ? A : object;
export type Answer<Q extends Question> = Awaited<ReturnType<Questions[Q]>>;

export function answer<Q extends Question>(
  question: Q,
  index: RunIndex,
  args: Args<Q>,
  context: QuestionContext,
): Answer<Q> | Promise<Answer<Q>> {
  // The compiler cannot see that the entry, its arguments and its answer all belong to the same `Q`.
  const entry = QUESTIONS[question] as unknown as (...all: [RunIndex, Args<Q>, QuestionContext]) => Answer<Q>;
  return entry(index, args, context);
}
