import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dumpsIn } from "../../../src/analysis/stacks/dumps";
import { triage } from "../../../src/analysis/triage";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { indexFixture } from "../../support/run";

const recorded = (name: string): string => readFileSync(join(__dirname, `../../fixtures/stacks/${name}.txt`), "utf8");
const runOf = (log: string): Promise<RunIndex> => indexFixture(`\n//- build-log.txt\n${log}`);
const HANG = "TestDrain/full waits on a WaitGroup for 1 min in queue.(*Queue).Drain";

async function told(log: string): Promise<string[]> {
  const [cause] = (await triage(await runOf(log))).causes;
  return [cause?.title ?? "", ...(cause?.facts ?? []).map(({ label, text }) => `${label}: ${text}`)];
}

suite("stacks, as a real Go toolchain prints them", () => {
  test("a timeout leads with the test's goroutine, and groups the other 200", async () => {
    assert.deepEqual(await told(recorded("timeout")), [
      `go test timed out: ${HANG}`,
      `Stack: ${HANG} (queue.go:28)`,
      "200 goroutines: each waits on a mutex for 1 min in queue.(*Queue).Len (queue.go:22)",
      "1 goroutine: waits to send for 1 min in queue.(*Queue).Add (queue.go:18)",
    ]);
  });

  test("a test that only happened to be running is not blamed in the title", async () => {
    const slow = recorded("timeout").replaceAll(", 1 minutes", "").replaceAll("(1m5s)", "(2s)");
    const [title, lead] = await told(slow);
    assert.equal(title, "go test timed out after 1m5s");
    assert.match(lead ?? "", /TestDrain\/full waits on a WaitGroup in .*, 2s into the test$/);
  });

  test("everything but the test's goroutine can be folded", async () => {
    const index = await runOf(recorded("timeout"));
    const [dump, ...others] = dumpsIn(index, "build-log.txt", 1, 10);
    assert.deepEqual([others.length, dump?.goroutines, dump?.folds.length], [0, 205, 2]);
    const unfolded = index.lines(
      "build-log.txt",
      (dump?.folds[0]?.toLine ?? 0) + 1,
      (dump?.folds[1]?.fromLine ?? 0) - 1,
    );
    assert.match(unfolded.join("\n").trim(), /^goroutine 5 \[[^]*Drain[^]*testing.go:2101 \S+$/);
  });

  const wrappings: Record<string, (line: string) => string> = {
    "a container's log": (line) => `2026-03-01T10:00:00.000000000Z stderr F ${line}`,
    "go test -json": (line) =>
      JSON.stringify({ Time: "2026-03-01T10:00:00Z", Action: "output", Package: "q", Output: `${line}\n` }),
    "Windows line ends": (line) => `${line}\r`,
  };
  for (const [name, wrap] of Object.entries(wrappings)) {
    test(`a dump reads the same in ${name}`, async () => {
      const index = await runOf(recorded("timeout").trimEnd().split("\n").map(wrap).join("\n"));
      const [dump] = dumpsIn(index, "build-log.txt", 1, 1);
      assert.deepEqual([dump?.headline, dump?.groups[0]?.count], [`${HANG} (queue.go:28)`, 200]);
    });
  }

  test("a race names both accesses", async () => {
    assert.deepEqual(await told(recorded("race")), [
      "Data race: read in queue.(*Queue).Marked (queue.go:36), write in queue.(*Queue).Mark (queue.go:32)",
      "Stack: Read by goroutine 8 in queue.(*Queue).Marked (queue.go:36)",
      "Stack: Previous write by goroutine 9 in queue.(*Queue).Mark (queue.go:32)",
    ]);
  });

  test("a panic names its first frame in the project", async () => {
    assert.deepEqual((await told(recorded("panic"))).slice(1), [
      "Stack: TestNil crashed in queue.(*Queue).Mark (queue.go:32)",
    ]);
  });

  test("a spec that Ginkgo stopped says where it waited, and in which step", async () => {
    const { failures } = await triage(await runOf(recorded("ginkgo-timeout")));
    assert.equal(
      failures[0]?.stack?.text,
      'The spec waits on a WaitGroup in queue.(*Queue).Drain (queue.go:28), 3s into "waiting for the workers"',
    );
  });
});
