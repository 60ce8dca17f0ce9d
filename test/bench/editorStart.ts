// The part of the section `start` that runs in the extension host.
import { prowlens } from "../editor/support/host";
import { openUntilLens, timed, untilWorkbenchRests } from "./hostTiming";

export interface StartTimes {
  activationMs: number;
  /** From the start of the activation. */
  lensMs: number;
}

export async function main(run: string): Promise<StartTimes> {
  await untilWorkbenchRests();
  const activationMs = await timed(prowlens);
  return { activationMs, lensMs: activationMs + (await timed(() => openUntilLens(run))) };
}
