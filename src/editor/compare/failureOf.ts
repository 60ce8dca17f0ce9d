import { withoutLabels } from "../../engine/paths";
import { type CommandArgument, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { pickOne } from "../shell/pickers";

/** The failure that a command names, or whose output the cursor is in. `failure` is absent when there is neither. */
export async function failureAtHand(
  services: Services,
  argument: CommandArgument,
): Promise<{ root: string; failure?: number } | undefined> {
  const subject = await subjectOf(services, argument);
  if (!subject) return undefined;
  const { root, file, line, failure } = subject;
  if (failure !== undefined || file === undefined || line === undefined) return { root, failure };
  return { root, failure: (await services.runs.ask(root, "failureAt", { file, line })) ?? undefined };
}

/** For a command that needs one failure. It asks when the run has several and none is at hand. */
export async function failureOf(
  services: Services,
  argument: CommandArgument,
): Promise<{ root: string; failure: number } | undefined> {
  const atHand = await failureAtHand(services, argument);
  if (!atHand) return undefined;
  const failure = atHand.failure ?? (await pickFailure(services, atHand.root));
  return failure === undefined ? undefined : { root: atHand.root, failure };
}

/** The position of a test's failure in the fully read run, or -1. JUnit may add labels that the build log lacks. */
export async function failureOfTest({ runs }: Services, root: string, test: string): Promise<number> {
  const names = (await runs.askUntil(root, "failures", {}, () => false)).failures.map((failure) => failure.test);
  return names.includes(test) ? names.indexOf(test) : names.map(withoutLabels).indexOf(withoutLabels(test));
}

async function pickFailure({ runs }: Services, root: string): Promise<number | undefined> {
  const { failures } = await runs.askUntil(root, "overview", {}, (overview) => overview.failures.length > 0);
  if (failures.length === 0) throw new Error("This run has no failure.");
  const rows = failures.map(({ test, message }, value) => ({ value, label: test, detail: message.split("\n")[0] }));
  return rows.length === 1 ? 0 : pickOne("Choose a failure", rows);
}
