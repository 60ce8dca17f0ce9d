import type * as vscode from "vscode";
import type { Library } from "../library/library";
import type { RunDocuments } from "./runs/documents";
import type { KnownRuns } from "./runs/knownRuns";
import type { OpenRuns } from "./runs/openRuns";
import type { Places } from "./runs/places";

/** What every feature may use. Features name a run by its `root`, the folder, file or archive that was opened. */
export interface Services {
  extensionUri: vscode.Uri;
  library: Library;
  known: KnownRuns;
  runs: OpenRuns;
  documents: RunDocuments;
  places: Places;
}
