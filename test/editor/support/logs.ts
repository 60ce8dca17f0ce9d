import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "../../tools/paths";

const PLEG_ERROR = "PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s";

/** Writes a run into a new folder of this name, and returns its root. */
export function writeRun(name: string, files: Record<string, string | Buffer>): string {
  const root = join(scratchFolder("run"), name);
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
  return root;
}

/** A kubelet log in which each line names its own number. It starts at 10:00:00, with 100 lines a second. */
export function numberedLog(lines: number, errorLines: number[]): string {
  return Array.from({ length: lines }, (_, index) => {
    const line = index + 1;
    const clock = new Date(Date.UTC(2026, 0, 5, 10) + index * 10).toISOString().slice(11, 23);
    return errorLines.includes(line)
      ? `E0105 ${clock}000 91 kubelet.go:7] "Skipping pod synchronization" line=${line} err="${PLEG_ERROR}"\n`
      : `I0105 ${clock}000 91 kubelet.go:5] "Nothing happened in this turn of the loop, as in most" line=${line}\n`;
  }).join("");
}

/** One test passes, on lines 1 and 2, and one fails, on line 5. */
export const GO_TEST_LOG = `=== RUN   TestAdd
--- PASS: TestAdd (0.00s)
=== RUN   TestDivide
    divide_test.go:12: got 3, want 4
--- FAIL: TestDivide (0.01s)
FAIL
FAIL\texample.com/calc\t0.02s
`;
