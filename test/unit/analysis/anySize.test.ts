import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { triage } from "../../../src/analysis/triage";
import { type CorpusRun, corpusRun, corpusRuns } from "../../support/corpus";
import { filesIn } from "../../support/bucketLibrary";
import { copier, namesIn, withBusierLog, withPassingSpecs } from "../../support/lookalikes";
import { emptyFolder, indexFolder } from "../../support/run";
import {
  bound,
  chatter,
  every,
  type Logged,
  otherPod,
  POD_REF,
  received,
  scenario,
  started,
} from "../../support/scenario";

const SEED = 13;

/** What must not depend on a run's size. Line numbers move, so a root is told by its text. */
async function answerOf(index: Awaited<ReturnType<typeof indexFolder>>) {
  const { causes, notes } = await triage(index, { withoutFacts: true });
  return {
    causes: causes.map(({ title, node, confidence, evidence: [root] }) => [title, node, confidence, root.text]),
    notes,
  };
}

function assertSame(grown: Awaited<ReturnType<typeof answerOf>>, small: typeof grown): void {
  assert.notEqual(small.causes.length, 0);
  assert.deepEqual(grown.causes, small.causes);
  assert.deepEqual(
    small.notes.filter((note) => !grown.notes.includes(note)),
    [],
  );
}

function grow({ root, labels: [truth] }: CorpusRun, lineBytes: number, specBytes: number, nodes: number): string {
  const grown = join(emptyFolder(), "run");
  cpSync(root, grown, { recursive: true });
  const rewrite = (file: string, change: (text: string) => Iterable<string>) =>
    writeFileSync(join(grown, file), [...change(readFileSync(join(grown, file), "utf8"))].join(""));
  const spared = [truth.pod ?? "", ...namesIn(readFileSync(join(root, "build-log.txt"), "utf8"))].filter(Boolean);
  for (const file of Object.keys(filesIn(root)).filter((path) => path.endsWith("kubelet.log")))
    rewrite(file, (log) => withBusierLog(log, lineBytes, spared));
  rewrite("build-log.txt", (log) => withPassingSpecs(log, specBytes, 3));

  const [[path, log]] = Object.entries(filesIn(root)).filter(
    ([file]) => /(?<!control-plane|master)\/kubelet\.log$/.test(file) && !file.includes(`/${truth.node}/`),
  );
  const routine = log.replace(/^(?!.*: I\d{4} .*"SyncLoop \(PLEG\)).*\n/gm, "");
  for (let number = 1; number <= nodes; number++) {
    const [node, file] = [path.split("/")[1], join(grown, `artifacts/bystander-${number}/kubelet.log`)];
    mkdirSync(dirname(file));
    writeFileSync(file, copier(routine)(number).replaceAll(node, `bystander-${number}`), "latin1");
  }
  return grown;
}

suite("a run of any size", () => {
  test("has the same causes and keeps its notes, whatever harmless nodes, lines and passing tests are added", async function () {
    this.timeout(240_000);
    const healthy = corpusRun("recorded", "570495");
    const failed = corpusRuns(["recorded"]).filter(({ name }) => name !== healthy.name);
    const bytes = fc.integer({ min: 1, max: 2_000_000 });
    const toldByOtherNodes = corpusRun("lab-11", "088349");
    for (const [position, run] of [...failed, toldByOtherNodes].entries()) {
      const small = await answerOf(await indexFolder(run.root));
      const property = fc.asyncProperty(bytes, bytes, fc.nat(70), async (lineBytes, specBytes, nodes) =>
        assertSame(await answerOf(await indexFolder(grow(run, lineBytes, specBytes / 10, nodes))), small),
      );
      await fc.assert(property, { seed: SEED + position, numRuns: 1, endOnFailure: true, unbiased: true });
    }
  });

  test("keeps the note on a node's clock among many other nodes", async () => {
    const ahead = ([second, node, ...rest]: Logged): Logged => [second + (node === "node-a" ? 90 : 0), node, ...rest];
    const lines = [
      ...chatter("node-a", "kubelet"),
      ...[1, 2, 3, 4, 5].flatMap((number) => started(number * 40, "node-a", otherPod(number))),
      bound(300, "node-a"),
      received(300.1, "node-a"),
      ...every(5, 302, 358, "node-a", "kubelet", `E "Frobnicator refused" err="no quux left" pod="${POD_REF}"`),
    ].map(ahead);
    const small = await answerOf(await scenario(lines));
    assert.match(small.notes.join(), /clock/);
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 120 }), async (count) => {
      const others = Array.from({ length: count }, (_, number) => chatter(`other-${number}`, "kubelet"));
      assertSame(await answerOf(await scenario([...lines, ...others.flat()])), small);
    });
    await fc.assert(property, { seed: SEED, numRuns: 4, endOnFailure: true, unbiased: true });
  });
});
