import type { RunRef } from "../../model/remote";
import type { Services } from "../services";
import { withProgressIfSlow } from "../shell/progress";

/** Where in a bucket a run on this machine came from. */
export async function originOfRun({ library, runs }: Services, root: string): Promise<RunRef> {
  const { info } = await runs.ask(root, "overview", {});
  return withProgressIfSlow("Looking up the job", (signal) => library.originOf(root, info, signal));
}
