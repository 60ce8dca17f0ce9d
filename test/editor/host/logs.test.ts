import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { activeEditor, eventually, execute, hoverAt, landsOn, lensAt, openFile } from "../support/host";
import "../support/hostBucket";
import { GO_TEST_LOG, numberedLog, writeRun } from "../support/logs";
import { copyOfSample, FAILURE_LINE } from "../support/sample";

suite("Reading a log", () => {
  test("outlines and folds its tests", async () => {
    const uri = await openFile(writeRun("outline", { "build-log.txt": GO_TEST_LOG }), "build-log.txt");
    const symbols = await execute<vscode.DocumentSymbol[]>("vscode.executeDocumentSymbolProvider", uri);
    const names = symbols.flatMap((symbol) => [symbol, ...symbol.children]).map(({ name }) => name);
    assert.ok(names.includes("✓ TestAdd") && names.includes("✗ TestDivide"), String(names));
    const folds = await execute<vscode.FoldingRange[]>("vscode.executeFoldingRangeProvider", uri);
    assert.ok(folds.some(({ start, end }) => start === 2 && end >= 4));
  });

  test("lists its failure among the problems, with the likely cause", async () => {
    const uri = await openFile(copyOfSample(), "build-log.txt");
    await eventually(() => {
      const [problem] = vscode.languages.getDiagnostics(uri);
      assert.equal(problem?.range.start.line, FAILURE_LINE - 1);
      assert.match(problem.relatedInformation?.[0]?.location.uri.path ?? "", /containerd\.log$/);
    });
  });

  test("steps through its errors in both directions", async () => {
    await openFile(writeRun("errors", { "kubelet.log": numberedLog(100, [20, 60]) }), "kubelet.log", 30);
    await execute("prowlens.nextError");
    await landsOn("kubelet.log", 60);
    await execute("prowlens.previousError");
    await landsOn("kubelet.log", 20);
  });

  test("links a source location to the run's commit", async () => {
    const commit = "0123456789abcdef0123456789abcdef01234567";
    const root = writeRun("links", {
      "prowjob.json": JSON.stringify({
        spec: { job: "ci-calc", refs: { org: "example", repo: "calc", base_ref: "main", base_sha: commit } },
      }),
      "build-log.txt": "/home/prow/go/src/github.com/example/calc/pkg/divide.go:12:3: undefined: quotient\n",
    });
    const uri = await openFile(root, "build-log.txt");
    const links = await execute<vscode.DocumentLink[]>("vscode.executeLinkProvider", uri);
    const wanted = `https://github.com/example/calc/blob/${commit}/pkg/divide.go#L12`;
    assert.ok(
      links.some(({ target }) => target?.toString() === wanted),
      JSON.stringify(links),
    );
  });

  test("keeps its places when a progress bar has written carriage returns", async () => {
    const root = writeRun("progress", { "build-log.txt": `10%\r50%\r100%\n${GO_TEST_LOG}` });
    await execute("prowlens.openRunFolder", vscode.Uri.file(root));
    const { document, selection } = activeEditor();
    assert.match(document.lineAt(selection.active).text, /--- FAIL: TestDivide/);
    await lensAt(document.uri, selection.active.line + 1, /cause/);
  });

  test("explains a line that was added on disk", async () => {
    const root = writeRun("growing", { "kubelet.log": numberedLog(5, [2]) });
    const uri = await openFile(root, "kubelet.log");
    assert.match(await hoverAt(uri, 2), /Check next/);
    appendFileSync(join(root, "kubelet.log"), numberedLog(3, [3]));
    await execute("workbench.action.files.revert");
    await eventually(async () => assert.match(await hoverAt(uri, 8), /Check next/));
  });

  test("leaves the user's other logs alone", async () => {
    const uri = await openFile(writeRun("project", { "server.log": numberedLog(5, [2]) }), "server.log");
    assert.equal(activeEditor().document.languageId, "log");
    assert.equal(await hoverAt(uri, 2), "");
  });
});
