import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "../../../src/model/collections";
import { PROJECT, scratchFolder } from "../../tools/paths";
import { runInEditor } from "../../tools/runInEditor";
import type { StartTimes } from "../editorStart";
import type { Section } from "../section";

/**
 * The first seconds in a real VS Code. Each repeat has a new editor and an empty cache. `OTHER_BUILD` names a built
 * checkout to time in turn with this one.
 */
export const start: Section = {
  name: "start",
  byDefault: false,
  async run({ recordings, repeats }) {
    const builds = [PROJECT, process.env.OTHER_BUILD ?? []].flat().map((checkout) => ({
      name: checkout === PROJECT ? "this" : "other",
      folder: dormantCopy(checkout),
      starts: [] as StartTimes[],
    }));
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const { folder, starts } of builds)
        starts.push(await runInEditor(join(__dirname, "..", "editorStart.ts"), recordings.failing, {}, folder));
    }
    return builds.flatMap(({ name, starts }) =>
      Object.entries({
        activation: starts.map(({ activationMs }) => activationMs),
        "from activation to a recorded run's cause lens": starts.map(({ lensMs }) => lensMs),
      }).map(([what, times]) => ({
        build: name,
        what,
        "median ms": (median(times) ?? NaN).toFixed(0),
        fastest: Math.min(...times).toFixed(0),
        slowest: Math.max(...times).toFixed(0),
      })),
    );
  },
};

/** Without its activation events, so that VS Code has not activated it before the clock starts. */
function dormantCopy(checkout: string): string {
  const copy = scratchFolder("extension");
  for (const folder of ["dist", "media", "syntaxes"])
    cpSync(join(checkout, folder), join(copy, folder), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")) as object;
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, activationEvents: [] }));
  return copy;
}
