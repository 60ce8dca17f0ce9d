import path from "node:path";
import * as vscode from "vscode";
import { formatCount } from "../../model/format";
import { shortName, type FileInRun } from "../runs/runPaths";
import type { Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgress } from "../shell/progress";
import { reportProgress } from "./fetcher";

/** Downloads what a fetch left out: one file, which then opens, or else one folder's files or all of them. */
export function registerDownloadFiles(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.downloadFile", async ({ root, file }: FileInRun) => {
      await download(services, root, [file], shortName(file));
      await services.places.open({ root, file });
    }),
    registerCommand("prowlens.downloadLeftOut", async ({ subject: { root, file: folder } }: { subject: Subject }) => {
      const leftOut = (await services.library.leftOut(root)).map((file) => file.path);
      const wanted = leftOut.filter((file) => folder === undefined || path.posix.dirname(file) === folder);
      await download(services, root, wanted, formatCount(wanted.length, "file"));
    }),
  );
}

function download({ library, runs }: Services, root: string, files: string[], name: string): Promise<void> {
  return withProgress(`Downloading ${name}`, (signal, report) =>
    library.fetchFile(root, files, { signal, onProgress: (progress) => reportProgress(report, progress) }),
  ).finally(() => runs.refresh(root));
}
