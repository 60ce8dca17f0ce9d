import { join } from "node:path";
import { median } from "../../../src/model/collections";
import { runInEditor } from "../../tools/runInEditor";
import type { StartTimes } from "../editorStart";
import type { Section } from "../section";

/** The first seconds in a real VS Code. Each repeat has a new editor and an empty cache. */
export const start: Section = {
  name: "start",
  byDefault: false,
  async run({ recordings, repeats }) {
    const starts: StartTimes[] = [];
    while (starts.length < repeats) {
      starts.push(await runInEditor(join(__dirname, "..", "editorStart.ts"), recordings.failing));
    }
    return Object.entries({
      activation: starts.map(({ activationMs }) => activationMs),
      "from activation to a recorded run's cause lens": starts.map(({ lensMs }) => lensMs),
    }).map(([what, times]) => ({
      what,
      "median ms": (median(times) ?? NaN).toFixed(0),
      fastest: Math.min(...times).toFixed(0),
      slowest: Math.max(...times).toFixed(0),
    }));
  },
};
