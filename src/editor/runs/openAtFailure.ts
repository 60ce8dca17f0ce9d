import type { FailureSummary, Place } from "../../model/answers";
import type { Overview } from "../../model/navigation";
import { isFarFrom } from "../../model/places";
import type { Services } from "../services";
import { withProgressIfSlow } from "../shell/progress";

/** Opens the failure that a run's first cause explains, at its reason. A run with none opens at its most telling file. */
export async function openAtFailure({ runs, places }: Services, root: string): Promise<void> {
  const { failures } = await withProgressIfSlow("Looking for the run's failure", (signal) =>
    runs.askUntil(root, "failures", {}, (answer) => answer.failures.some(({ at, flaky }) => at && !flaky), signal),
  );
  const isOneOfSeveral = failures.filter(({ flaky, incidental }) => !flaky && !incidental).length > 1;
  const failure = (isOneOfSeveral ? await failureOfFirstCause(runs, root) : undefined) ?? failures.find(({ at }) => at);
  const at = failure && placeToRead(failure);
  if (at) return places.open({ root, file: at.file, line: at.line }, { pinned: true });
  const file = firstFileToRead(await runs.ask(root, "overview", {}));
  if (file !== undefined) await places.open({ root, file });
}

/** The line that states a failure, or its reason when that is out of sight from there. */
export function placeToRead({ at, reasonAt }: FailureSummary): Place | null {
  return at && reasonAt && isFarFrom(reasonAt, at) ? reasonAt : at;
}

async function failureOfFirstCause(runs: Services["runs"], root: string): Promise<FailureSummary | undefined> {
  const { causes, failures } = await withProgressIfSlow("Looking for the run's cause", (signal) =>
    runs.ask(root, "findings", {}, signal),
  );
  return causes[0]?.explains.map((position) => failures[position]).find((failure) => failure?.at);
}

function firstFileToRead({ files }: Overview): string | undefined {
  const buildLog = files.find(({ file }) => file.startsWith("build-log.txt"));
  return (buildLog ?? files.filter(({ content }) => content === "log").sort((a, b) => b.errors - a.errors)[0])?.file;
}
