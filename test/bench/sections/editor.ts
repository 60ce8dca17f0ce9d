import { cpSync } from "node:fs";
import { join } from "node:path";
import { runInEditor } from "../../tools/runInEditor";
import { grownRun } from "../grownRun";
import type { EditorBench } from "../inEditor";
import type { Section } from "../section";

const RUNS_TO_OPEN = 50;

/** The extension in a real VS Code, with an empty cache. */
export const editor: Section = {
  name: "editor",
  byDefault: false,
  async run({ recordings, bytes, scratch }) {
    const copies = Array.from({ length: RUNS_TO_OPEN }, (_, index) => join(scratch, `run-${index}`));
    for (const copy of copies) cpSync(recordings.failing, copy, { recursive: true });
    const input: EditorBench = {
      recorded: recordings.failing,
      copies,
      grown: await grownRun(recordings, bytes),
      // The node's kubelet log is most of this, and so about half of the size asked for.
      huge: await grownRun(recordings, bytes * 0.53, "huge"),
    };
    return runInEditor(join(__dirname, "..", "inEditor.ts"), input);
  },
};
