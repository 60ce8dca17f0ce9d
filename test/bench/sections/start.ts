import { join } from "node:path";
import { median } from "../../../src/model/collections";
import { runInEditor } from "../../tools/runInEditor";
import type { Section } from "../section";

/** The first seconds in a real VS Code. Each repeat has a new editor and an empty cache. */
export const start: Section = {
  name: "start",
  byDefault: false,
  async run({ recordings, repeats }) {
    const times: number[] = [];
    while (times.length < repeats) {
      times.push(await runInEditor(join(__dirname, "..", "editorStart.ts"), recordings.failing));
    }
    return [
      {
        what: "from opening a recorded run to its cause lens",
        "median ms": (median(times) ?? NaN).toFixed(0),
        fastest: Math.min(...times).toFixed(0),
        slowest: Math.max(...times).toFixed(0),
      },
    ];
  },
};
