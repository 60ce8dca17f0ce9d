import { existsSync } from "node:fs";
import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import labels from "../corpus/public-logs.json";
import { open, type Scoring } from "./scoring";

/** Other projects' build logs and JUnit files. `folder` holds each under the name that its label gives. */
export async function scorePublicLogs(folder: string, scoring: Scoring): Promise<void> {
  if (!existsSync(folder)) return console.log(`Public logs were not scored, since ${folder} does not exist.`);
  for (const { draw, name, reason } of labels) {
    const [cause] = (await triage(await open(join(folder, name), scoring))).causes;
    const [root] = cause?.evidence ?? [];
    const gives = (text = "") => new RegExp(reason, "i").test(text);
    const detail = `${name}: ${cause ? `${cause.title} (${cause.confidence})` : "no cause"}`;
    const isRight = gives(cause?.title) || gives(root?.quote ?? root?.text);
    scoring.report.check(`draw ${draw}: the first cause's title or root line gives the reason`, isRight, detail, 0.85);
    scoring.report.check(`draw ${draw}: its title alone gives it`, gives(cause?.title), detail, 0);
  }
}
