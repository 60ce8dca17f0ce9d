import * as vscode from "vscode";
import type { Hint } from "../../model/answers";
import { addToHover } from "../logs/hover";
import type { LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import type { Action } from "../shell/messages";
import { createDescriptions, registerDescribe } from "./describe";
import { isOnLink, registerExcerptRows } from "./excerptRows";
import { registerIds } from "./ids";
import { createMergedLogs, registerMergedLog } from "./merged";
import { registerMoment } from "./moment";
import { createSearches, registerSearch } from "./search";
import { createTraces, registerTrace } from "./trace";

const POD_IDS = ["uid", "pod", "sandbox", "container"];

/** The ways to dig into a run: a trace, a description, a merged log, a search, and the editor's own gestures on ids. */
export function registerExplore(services: Services): vscode.Disposable {
  const traces = createTraces(services);
  const mergedLogs = createMergedLogs(services);
  const searches = createSearches(services);
  const descriptions = createDescriptions(services);
  const excerpts = [traces, mergedLogs, searches, descriptions];
  return vscode.Disposable.from(
    ...excerpts,
    registerExcerptRows(services, excerpts),
    registerTrace(services, traces),
    registerDescribe(services, descriptions),
    registerMergedLog(services, mergedLogs),
    registerSearch(services, searches),
    registerMoment(services),
    registerIds(services, (document, position) => isOnLink(excerpts, document, position)),
    addToHover((at, hint) => ({ links: linksOf(at, hint) })),
  );
}

function linksOf(at: LineInRun, { entities, time }: Hint): Action[] {
  const [what] = POD_IDS.flatMap((kind) => entities.filter((entity) => entity.kind === kind));
  const inTime = [
    { title: "Merged log", command: "prowlens.showMergedLog", arguments: [at] },
    { title: "Timeline", command: "prowlens.showTimeline", arguments: [at] },
  ];
  return [
    ...(what ? [{ title: "Trace pod", command: "prowlens.trace", arguments: [{ root: at.root, what }] }] : []),
    ...(time === null ? [] : inTime),
  ];
}
