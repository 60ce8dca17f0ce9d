import path from "node:path";
import * as vscode from "vscode";
import { formatBytes, formatCount } from "../../model/format";
import type { LeftOutFile } from "../../model/library";
import { shortName, type FileInRun } from "../runs/runPaths";
import type { Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgress } from "../shell/progress";
import { reportProgress } from "./fetcher";

/** Downloads what a fetch left out: one file, which then opens, or else one folder's files or all of them. */
export function registerDownloadFiles(services: Services): vscode.Disposable {
  const { library, runs, places } = services;
  return vscode.Disposable.from(
    registerCommand("prowlens.downloadFile", async ({ root, file }: FileInRun) => {
      await withProgress(`Downloading ${shortName(file)}`, (signal, report) =>
        library.fetchFile(root, file, { signal, onProgress: (progress) => reportProgress(report, progress) }),
      );
      runs.refresh(root);
      await places.open({ root, file });
    }),
    registerCommand("prowlens.downloadLeftOut", async ({ subject: { root, file: folder } }: { subject: Subject }) => {
      const leftOut = await library.leftOut(root);
      const wanted = leftOut.filter((file) => folder === undefined || path.posix.dirname(file.path) === folder);
      await downloadAll(services, root, wanted).finally(() => runs.refresh(root));
    }),
  );
}

function downloadAll({ library }: Services, root: string, files: LeftOutFile[]): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  return withProgress(`Downloading ${formatCount(files.length, "file")}`, async (signal, report) => {
    let done = 0;
    for (const file of files) {
      report(`${formatBytes(done)} of ${formatBytes(total)}`, done / total);
      await library.fetchFile(root, file.path, { signal });
      done += file.size;
    }
  });
}
