import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import type { Cause, Triage } from "../../src/model/answers";
import { open, type Scoring } from "./scoring";

const cites = (cause: Cause | undefined, file: RegExp, ...lines: number[]) =>
  lines.every((line) => cause?.evidence.some((place) => file.test(place.file) && place.line === line));
const claimsNoCertainty = ({ causes }: Triage) => causes.every(({ confidence }) => confidence !== "high");
const ofFirstFailure = ({ causes }: Triage) => causes.find(({ explains }) => explains.includes(0));

/** What the corpus's model-labelled notes establish of each Kueue run, and what they leave open. */
const EXPECTED: Record<string, (answer: Triage) => boolean> = {
  "multikueue-baseline": (answer) =>
    answer.failures.length === 3 &&
    cites(ofFirstFailure(answer), /kubelet/, 3484, 3756) === true &&
    answer.missing.some((file) => file.includes("containerd")) &&
    claimsNoCertainty(answer),
  "sequential-extended": (answer) =>
    /webhook/i.test(answer.causes[0]?.title ?? "") &&
    cites(answer.causes[0], /apiserver/, 349) === true &&
    claimsNoCertainty(answer),
  "sequential-baseline": (answer) => /webhook/i.test(answer.causes[0]?.title ?? "") && claimsNoCertainty(answer),
  verify: ({ causes: [cause] }) => {
    const line = cause?.evidence[0]?.line ?? 0;
    return /shellcheck/i.test(cause?.title ?? "") && line >= 709 && line <= 724;
  },
};

export async function scoreKueue(folder: string, scoring: Scoring): Promise<void> {
  for (const [run, agrees] of Object.entries(EXPECTED)) {
    const answer = await triage(await open(join(folder, run), scoring));
    scoring.report.check(
      "Kueue runs agree with their notes, and claim no more",
      agrees(answer),
      `${run}: ${answer.causes[0]?.title}`,
    );
  }
}
