import { attemptAt } from "../../analysis/attempts";
import { newLines, standingAt } from "../../analysis/compare/lines";
import { profileOf } from "../../analysis/compare/profile";
import { draftIssue, reportedIn } from "../../analysis/report/issue";
import { shortcutsOf } from "../../analysis/report/shortcuts";
import { triage, type TriageOptions } from "../../analysis/triage";
import type { FailureSummary } from "../../model/answers";
import type { RunProfile, Standing } from "../../model/comparison";
import type { LineRef } from "../../model/entry";
import type { FailureShortcuts, Issue, IssueContext } from "../../model/issue";
import type { InLines, QuestionGroup } from "./group";

export const compareQuestions = {
  /** What another run needs of this one to use it as its baseline. `name` stands in where it has no build id. */
  profile: (index, { name }: { name: string }): Promise<RunProfile> => profileOf(index, name),
  newLines: async (index, lines: InLines, { baseline }): Promise<{ line: number; standing: Standing }[]> =>
    baseline ? newLines(index, baseline, lines) : [],
  standingAt: async (index, { file, line }: LineRef, { baseline }): Promise<string | null> =>
    baseline && standingAt(index, baseline, file, line),

  /** The position among the run's failures of the one whose output holds a line. */
  failureAt(index, { file, line }: LineRef): number | null {
    const failure = attemptAt(index, file, line)?.failure;
    return failure ? index.failures.indexOf(failure) : null;
  },

  shortcuts(index, { failure }: { failure: number }): FailureShortcuts {
    const found = index.failures[failure];
    if (!found) throw new Error("The run no longer has that failure. Choose it again.");
    return shortcutsOf(index, found);
  },

  /** What a report will be about, and the lines that it may quote, so that its history and links can be looked up. */
  async issueSubject(
    index,
    args: { failure?: number },
    { baseline },
  ): Promise<{ failure: FailureSummary | null; places: LineRef[] }> {
    const found = await triage(index, { baseline });
    const { failures, causes } = reportedIn(found, args.failure);
    const [failure = null] = failures;
    const cited = [failure?.stack, ...(causes[0]?.facts ?? [])].flatMap((fact) => fact?.at ?? []);
    const places = [failure?.at ?? [], causes[0]?.evidence ?? [], cited, found.comparison?.newErrors ?? []].flat();
    return { failure, places };
  },

  draftIssue: async (index, args: IssueContext & Pick<TriageOptions, "absentFiles">, { baseline }): Promise<Issue> =>
    draftIssue(index, await triage(index, { absentFiles: args.absentFiles, baseline }), args),
} satisfies QuestionGroup;
