import assert from "node:assert/strict";
import * as vscode from "vscode";
import { activeEditor, click, execute, hoverAt, landsOn, lensAt, openFile, treeRow } from "../support/host";
import { bucket } from "../support/hostBucket";
import {
  CAUSE_LINE,
  CONTAINERD_LOG,
  copyOfSample,
  FAILURE_LINE,
  KUBELET_LOG,
  putSample,
  SAMPLE_ID,
  SAMPLE_JOB,
  sampleLine,
} from "../support/sample";

suite("From a link to the cause", () => {
  test("fetches a run, lists it, explains its errors and follows the lens into another file", async () => {
    await execute("prowlens.fetchRun", putSample(bucket));
    await landsOn("build-log.txt", FAILURE_LINE);
    const buildLog = activeEditor();

    assert.match(String((await treeRow(SAMPLE_JOB, SAMPLE_ID)).item.label), /^Failed, /);
    await click(await lensAt(buildLog.document.uri, FAILURE_LINE, /^Likely cause: .*sandbox/i));
    await landsOn(CONTAINERD_LOG, CAUSE_LINE);
    assert.notEqual(activeEditor().viewColumn, buildLog.viewColumn);

    const kubelet = await treeRow(SAMPLE_JOB, SAMPLE_ID, "Files", "e2e-k45qg-worker", "kubelet.log");
    assert.match(String(kubelet.item.description), /^\d+ errors/);
    await click(kubelet.item.command);
    const hover = await hoverAt(activeEditor().document.uri, sampleLine(KUBELET_LOG, /is reserved for/));
    assert.match(hover, /Check next:/);
    assert.match(hover, /containerd\.log:\d+\]\(command:prowlens\.openBeside/);
  });

  test("finds the run around a file that is opened alone", async () => {
    const buildLog = await openFile(copyOfSample(), "build-log.txt");
    assert.equal((await vscode.workspace.openTextDocument(buildLog)).languageId, "prowlog");
    await lensAt(buildLog, FAILURE_LINE, /^Likely cause/);
    await lensAt(buildLog, FAILURE_LINE, /^\d+ related events$/);
  });

  test("puts a lens on the first line of an error episode", async () => {
    const line = sampleLine(KUBELET_LOG, / E\d{4} .*DeadlineExceeded/);
    const kubelet = await openFile(copyOfSample(), KUBELET_LOG);
    await lensAt(kubelet, line, /earlier|later|before|after/);
  });
});
