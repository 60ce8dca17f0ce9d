import assert from "node:assert/strict";
import * as vscode from "vscode";
import { putEventedPlegScenario, STATIC_POD_TEST } from "../../support/bucketScenarios";
import { activeEditor, click, eventually, execute, hoverAt, lensAt, openFile, prowlens } from "../support/host";
import { bucket } from "../support/hostBucket";
import { CONTAINERD_LOG, copyOfSample, FAILURE_LINE, sampleLine } from "../support/sample";

suite("Comparing and reporting", () => {
  const copied = async (command: string, ...args: unknown[]): Promise<string> => {
    await execute(command, ...args);
    return vscode.env.clipboard.readText();
  };

  test("a baseline shows in the hover, and outlasts the run's worker until the comparison stops", async () => {
    const root = copyOfSample();
    const line = sampleLine(CONTAINERD_LOG, /is reserved for/);
    await execute("prowlens.compareWith", { root }, copyOfSample());
    await (await prowlens()).runs.close(root);
    const uri = await openFile(root, CONTAINERD_LOG, line);
    await eventually(async () => assert.match(await hoverAt(uri, line), /Also in the baseline, 4 times/));
    await execute("prowlens.stopComparing", { root });
    assert.doesNotMatch(await hoverAt(uri, line), /baseline/);
  });

  test("a fetched run is compared with its last pass, and drafted with its history", async () => {
    const { firstBad } = putEventedPlegScenario(bucket);
    await execute("prowlens.fetchRun", firstBad);
    const { runs } = await prowlens();
    const root = runs.all().find(({ path }) => path.endsWith(firstBad.slice(-19)))?.path ?? "";
    await execute("prowlens.compareWithLastPass", { root });
    const { comparison } = await runs.ask(root, "findings", {});
    assert.ok(comparison?.changes.some(({ what }) => what.includes("EventedPLEG")));
    assert.equal(await copied("prowlens.copyTestName", { root }), STATIC_POD_TEST);
    const line = { root, file: "artifacts/junit_01.xml", line: 3 };
    assert.match(await copied("prowlens.copyLineLink", line), /^https:.*\/artifacts\/junit_01\.xml \(line 3\)$/);

    await execute("prowlens.draftIssue", { root });
    const editor = activeEditor();
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), "My own words."));
    await click(await lensAt(editor.document.uri, 1, /Copy/));
    assert.match(
      await vscode.env.clipboard.readText(),
      /^# \[Flaking Test\][^]*My own words[^]*18 of 30 runs[^]*EventedPLEG/,
    );
    await execute("workbench.action.revertAndCloseActiveEditor");
  });

  test("the rerun command is that of the failure at the cursor", async () => {
    await openFile(copyOfSample(), "build-log.txt", FAILURE_LINE);
    const expected = String.raw`ginkgo --focus='\[sig-node\] Pods should get a host IP' ./test/e2e`;
    assert.equal(await copied("prowlens.copyRerunCommand"), expected);
  });
});
