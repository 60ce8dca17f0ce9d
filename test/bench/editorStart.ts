// The part of the section `start` that runs in the extension host.
import { prowlens } from "../editor/support/host";
import { openUntilLens, timed, untilWorkbenchRests } from "./hostTiming";

/** Activation cannot be timed from here: VS Code does it while it starts. */
export async function main(run: string): Promise<number> {
  await untilWorkbenchRests();
  await prowlens();
  return timed(() => openUntilLens(run));
}
