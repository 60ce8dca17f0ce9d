import * as vscode from "vscode";
import { uniqBy } from "es-toolkit";
import type { Chain } from "../../model/chain";
import type { LineRef } from "../../model/entry";
import { shorten } from "../../model/format";
import { isSamePlace } from "../../model/places";
import { Pages } from "../compare/pages";
import type { LineInRun } from "../runs/runPaths";
import { subjectOf, type CommandArgument, type Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError, showInfo } from "../shell/messages";
import { withProgressIfSlow } from "../shell/progress";
import { CAUSE_COMMANDS, causePage } from "./causePage";
import { Chains } from "./chains";
import { registerStepMarks } from "./stepMarks";
import { states } from "./steps";
import { keyOfCause, keyOfRoot } from "./wording";

const LONGEST_TAB = 40;

/** The way from a failure through the steps of its cause, and one page for each run that tells a cause whole. */
export function registerCauses(services: Services): vscode.Disposable {
  const { runs, places, extensionUri } = services;
  const chains = new Chains(runs);
  const pages = new Pages("prowlens.cause", extensionUri, CAUSE_COMMANDS, "roots");
  /** By root, the key of the cause that its page shows. */
  const shown = new Map<string, string>();

  const draw = (root: string, all: Chain[], chain: Chain): void => {
    const key = keyOfCause(chain.cause);
    const causes = uniqBy(all, ({ cause }) => keyOfCause(cause)).map(({ cause }) => cause);
    const others = causes.filter((cause) => keyOfCause(cause) !== key);
    shown.set(root, key);
    pages.draw(root, `Cause: ${shorten(chain.cause.title, LONGEST_TAB)}`, causePage(root, chain, others));
  };
  const finalChains = async (root: string, signal?: AbortSignal): Promise<Chain[]> => {
    await runs.askUntil(root, "failures", {}, () => false, signal);
    return chains.of(root);
  };
  const redraw = async (root: string): Promise<void> => {
    const all = await finalChains(root);
    const chain = chosenOf(all, { root, cause: shown.get(root) });
    if (chain) draw(root, all, chain);
    else pages.close(root);
  };

  return vscode.Disposable.from(
    chains,
    pages,
    registerStepMarks(services, chains),
    runs.onDidChange((root) => pages.has(root) && shown.has(root) && redraw(root).catch(logError)),
    registerCommand("prowlens.followCause", (failure: LineInRun, { file, line }: LineRef) => {
      chains.follow(failure);
      return places.open({ root: failure.root, file, line }, { beside: true });
    }),
    registerCommand("prowlens.goToStep", (at: LineInRun) => places.open(at, { whereShown: true })),
    registerCommand("prowlens.showWholeCause", async (argument: CommandArgument) => {
      const subject = await subjectOf(services, argument);
      if (!subject) return;
      const { root } = subject;
      // A cause that was clicked is shown at once, and drawn again if the scan changes it.
      const all = await withProgressIfSlow("Looking for the cause", (signal) =>
        "cause" in subject ? chains.of(root) : finalChains(root, signal),
      );
      const chain = chosenOf(all, subject);
      if (!chain) return showInfo("No cause was found in this run's files.");
      pages.reveal(root);
      draw(root, all, chain);
    }),
  );
}

/** The cause that is named, or else that of the failure or line at hand, or else the best. */
function chosenOf(all: Chain[], subject: Subject & { cause?: string }): Chain | undefined {
  const { cause: key, failure = -1, file = "", line = 0 } = subject;
  return (
    all.find(({ cause }) => keyOfCause(cause) === key) ??
    all.find(({ cause }) => key?.endsWith(keyOfRoot(cause))) ??
    all.find((chain) => chain.cause.explains.includes(failure) || states(chain, { file, line })) ??
    all.find(({ cause }) => cause.evidence.some((step) => isSamePlace(step, { file, line }))) ??
    all[0]
  );
}
