import path from "node:path";
import * as vscode from "vscode";
import { registerChatTools } from "./editor/agents/chatTools";
import { registerAcross } from "./editor/across/registerAcross";
import { registerCauses } from "./editor/causes/registerCauses";
import { registerBaselines } from "./editor/compare/baselines";
import { registerComparisonView } from "./editor/compare/comparisonView";
import { registerDraftIssue } from "./editor/compare/draftIssue";
import { registerHistoryView } from "./editor/compare/historyView";
import { registerNewLines } from "./editor/compare/newLines";
import { registerShortcuts } from "./editor/compare/shortcuts";
import { registerGoToEvent } from "./editor/explore/goToEvent";
import { registerExplore } from "./editor/explore/registerExplore";
import { registerDownloadFiles } from "./editor/fetching/downloadFiles";
import { Fetcher } from "./editor/fetching/fetcher";
import { registerFetchRun } from "./editor/fetching/fetchRun";
import { registerLinkHandler } from "./editor/fetching/linkHandler";
import { registerSetToken, storedToken } from "./editor/fetching/token";
import { registerWatchJob } from "./editor/fetching/watchJob";
import { registerAdjacentError } from "./editor/logs/adjacentError";
import { registerColourCodeHiding } from "./editor/logs/colourCodes";
import { registerDimming } from "./editor/logs/dimming";
import { registerDumps } from "./editor/logs/dumps";
import { registerHover } from "./editor/logs/hover";
import { registerLenses } from "./editor/logs/lenses";
import { registerOutline } from "./editor/logs/outline";
import { registerProblems } from "./editor/logs/problems";
import { registerReadOnlyLogs } from "./editor/logs/readOnly";
import { registerLogRecognition } from "./editor/logs/recognise";
import { registerRelated } from "./editor/logs/related";
import { registerSourceLinks } from "./editor/logs/sourceLinks";
import { registerClearCache } from "./editor/runs/clearCache";
import { RunDocuments } from "./editor/runs/documents";
import { registerIndexingStatus } from "./editor/runs/indexingStatus";
import { KeptBaselines } from "./editor/runs/keptBaselines";
import { KnownRuns } from "./editor/runs/knownRuns";
import { registerRunLifetime } from "./editor/runs/lifetime";
import { registerOpenCommands } from "./editor/runs/openRunFolder";
import { OpenRuns } from "./editor/runs/openRuns";
import { Places } from "./editor/runs/places";
import { registerWorkspaceRuns } from "./editor/runs/workspaceRuns";
import type { Services } from "./editor/services";
import { registerHelp } from "./editor/shell/help";
import { librarySettings } from "./editor/shell/settings";
import { registerCreateSignature } from "./editor/ownSignatures/createSignature";
import { registerSignatureReload } from "./editor/ownSignatures/reload";
import { signatureFiles } from "./editor/ownSignatures/signatureFiles";
import { registerTimeline } from "./editor/timeline/registerTimeline";
import type { NodeTree } from "./editor/tree/provider";
import { registerTree } from "./editor/tree/registerTree";
import { registerRunActions } from "./editor/tree/runActions";
import { registerWindows } from "./editor/windows/registerWindows";
import { Windows } from "./editor/windows/windows";
import { Library } from "./library/library";

/** The features that need nothing but the services. A new one is a file in `editor/` and a line here. */
const FEATURES: ((services: Services) => vscode.Disposable)[] = [
  registerHover,
  registerLenses,
  registerCauses,
  registerLogRecognition,
  registerReadOnlyLogs,
  registerRelated,
  registerDimming,
  registerColourCodeHiding,
  registerOutline,
  registerDumps,
  registerProblems,
  registerAdjacentError,
  registerSourceLinks,
  registerGoToEvent,
  registerTimeline,
  registerExplore,
  registerBaselines,
  registerComparisonView,
  registerNewLines,
  registerHistoryView,
  registerAcross,
  registerDraftIssue,
  registerShortcuts,
  registerOpenCommands,
  registerIndexingStatus,
  registerRunLifetime,
  registerClearCache,
  registerRunActions,
  registerDownloadFiles,
  registerWatchJob,
  registerLinkHandler,
  registerSignatureReload,
  registerCreateSignature,
  registerChatTools,
  registerHelp,
];

/** For the tests and the benchmark, since VS Code has no API to read a view or to resolve a single lens. */
export interface ProwlensApi {
  tree: NodeTree;
  runs: OpenRuns;
}

export function activate({
  extension,
  extensionUri,
  secrets,
  subscriptions,
  workspaceState,
}: vscode.ExtensionContext): ProwlensApi {
  const distDir = path.join(extensionUri.fsPath, "dist");
  const library = new Library({ settings: librarySettings, token: () => storedToken(secrets) });
  const known = new KnownRuns(library);
  const baselines = new KeptBaselines(workspaceState, (extension.packageJSON as { version: string }).version);
  const runs = new OpenRuns(() => ({ distDir, signatureFiles: signatureFiles() }), baselines);
  const documents = new RunDocuments(known, runs);
  const windows = new Windows(runs);
  const places = new Places(runs, documents, windows);
  const services: Services = { extensionUri, library, known, runs, documents, places };
  const fetcher = new Fetcher(services);
  const view = registerTree(services, fetcher);

  subscriptions.push(
    known,
    runs,
    places,
    view,
    registerWindows(services, windows),
    registerFetchRun(services, fetcher),
    registerSetToken(secrets),
    ...FEATURES.map((register) => register(services)),
    registerWorkspaceRuns(services, workspaceState),
  );
  return { tree: view.tree, runs };
}
