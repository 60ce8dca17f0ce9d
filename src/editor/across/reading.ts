import type { AcrossOptions } from "../../model/across";
import { formatBytes } from "../../model/format";
import { withProgress } from "../shell/progress";
import { signatureFiles } from "../ownSignatures/signatureFiles";

/** Asks a question that reads many runs, behind a notification that counts them and can cancel it. */
export function whileReadingRuns<Answer>(
  title: string,
  ask: (options: AcrossOptions) => Promise<Answer>,
): Promise<Answer> {
  return withProgress(title, (signal, report) =>
    ask({
      signal,
      signatureFiles: signatureFiles(),
      onProgress: ({ doneRuns, totalRuns, bytes }) =>
        report(`${doneRuns} of ${totalRuns} runs, ${formatBytes(bytes)}`, doneRuns / Math.max(1, totalRuns)),
    }),
  );
}
