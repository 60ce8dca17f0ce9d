import type { Overview } from "../../model/navigation";
import type { Services } from "../services";
import { withProgressIfSlow } from "../shell/progress";

/** Opens a run's first failure as soon as the scan has found it. A run with none opens at its most telling file. */
export async function openAtFailure({ runs, places }: Services, root: string): Promise<void> {
  const { failures } = await withProgressIfSlow("Looking for the run's failure", (signal) =>
    runs.askUntil(root, "failures", {}, (answer) => answer.failures.some(({ at, flaky }) => at && !flaky), signal),
  );
  const at = (failures.find(({ at, flaky }) => at && !flaky) ?? failures.find(({ at }) => at))?.at;
  if (at) return places.open({ root, file: at.file, line: at.line }, { pinned: true });
  const file = firstFileToRead(await runs.ask(root, "overview", {}));
  if (file !== undefined) await places.open({ root, file });
}

function firstFileToRead({ files }: Overview): string | undefined {
  const buildLog = files.find(({ file }) => file.startsWith("build-log.txt"));
  return (buildLog ?? files.filter(({ content }) => content === "log").sort((a, b) => b.errors - a.errors)[0])?.file;
}
