import { attemptAt } from "../../analysis/attempts";
import { causesOf, findCauses } from "../../analysis/causes/causes";
import { inBaselineOf } from "../../analysis/compare/standing";
import { withFacts } from "../../analysis/facts/facts";
import { titledByStack } from "../../analysis/stacks/inCause";
import { summariseFailure } from "../../analysis/summaries";
import type { Cause } from "../../model/answers";
import type { Chain } from "../../model/chain";
import type { LineRef } from "../../model/entry";
import type { QuestionGroup } from "./group";

const MOST_FAILURES = 20;

export const chainQuestions = {
  /**
   * The run's causes, best first. Failures that share a root have steps of their own, so the cause of the failure at
   * `followed` comes before them, as its lens tells it.
   */
  async chains(index, { followed }: { followed?: LineRef }, { baseline }): Promise<Chain[]> {
    const inBaseline = await inBaselineOf(index, baseline);
    const chainOf = (cause: Cause): Chain => ({
      cause,
      failures: cause.explains.slice(0, MOST_FAILURES).flatMap((position) => {
        const failure = index.failures[position];
        return failure ? { ...summariseFailure(index, failure), index: position } : [];
      }),
    });
    const causes = await findCauses(index, inBaseline);
    const failed = followed && attemptAt(index, followed.file, followed.line);
    const [offered] = failed ? await causesOf(index, failed, inBaseline) : [];
    if (!failed || !offered) return (await withFacts(index, causes, baseline)).map(chainOf);
    const own = titledByStack(index, offered.cause);
    const position = index.failures.indexOf(failed.failure);
    const shared = causes.find(({ title, explains }) => title === own.title && explains.includes(position));
    const explains = [...new Set([position, ...(shared?.explains ?? [])])];
    return (await withFacts(index, [{ ...own, explains }, ...causes], baseline)).map(chainOf);
  },
} satisfies QuestionGroup;
