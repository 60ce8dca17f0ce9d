import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as vscode from "vscode";
import {
  activeEditor,
  closeEditors,
  eventually,
  execute,
  hoverAt,
  landsOn,
  lensAt,
  openFile,
  textAtCursor,
} from "../support/host";
import "../support/hostBucket";
import { numberedLog, writeRun } from "../support/logs";
import { CAUSE_LINE, CONTAINERD_LOG, copyOfSample, KUBELET_LOG, sampleLine } from "../support/sample";

suite("Digging into a run", () => {
  const root = copyOfSample();
  const linesOf = (file: string): string[] => readFileSync(join(root, file), "utf8").split("\n");
  const reservedLine = sampleLine(KUBELET_LOG, /is reserved for/);
  const uid = /Uid:([\da-f-]{36})/.exec(linesOf(CONTAINERD_LOG)[CAUSE_LINE - 1] ?? "")?.[1] ?? "no UID";

  teardown(closeEditors);

  function rows(): string[] {
    return activeEditor().document.getText().split("\n");
  }

  /** Puts the cursor on the first row that holds a text, just inside that text, and gives the row's number from 1. */
  function putCursorOn(text: string): number {
    const row = rows().findIndex((candidate) => candidate.includes(text));
    assert.ok(row >= 0, `No row holds ${text}.`);
    const position = new vscode.Position(row, (rows()[row]?.indexOf(text) ?? 0) + 1);
    activeEditor().selection = new vscode.Selection(position, position);
    return row + 1;
  }

  function atCursor<T>(command: string): Promise<T> {
    return execute<T>(command, activeEditor().document.uri, activeEditor().selection.active);
  }

  test("traces the id under the cursor: its steps, then its entries in time order, each leading back", async () => {
    await openFile(root, CONTAINERD_LOG);
    putCursorOn(uid);
    await execute("prowlens.trace");
    assert.match(rows()[0] ?? "", /^Trace of pod /);
    assert.ok(rows().some((row) => /sandbox +✗/.test(row)));
    const entries = rows().slice(rows().lastIndexOf("") + 1);
    const clocks = entries.flatMap((row) => /^\d\d:\d\d:\d\d\.\d{3}/.exec(row) ?? []);
    assert.ok(clocks.length > 10);
    assert.deepEqual(clocks, clocks.toSorted());

    const row = putCursorOn(`/kubelet:${reservedLine} `);
    assert.match(await hoverAt(activeEditor().document.uri, row), /Check next:/);
    await lensAt(activeEditor().document.uri, row, /related event/);
    await execute("prowlens.openOriginal");
    await landsOn(KUBELET_LOG, reservedLine);
  });

  test("an unknown name or a bad pattern opens no tab", async () => {
    await execute("prowlens.trace", { root, what: "no-such-pod" });
    await execute("prowlens.searchText", { root, query: { pattern: "(", regex: true } });
    assert.deepEqual(
      vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs),
      [],
    );
  });

  test("merges the logs around a line, and filters them in the same tab", async () => {
    await execute("prowlens.showMergedLog", { root, file: KUBELET_LOG, line: reservedLine });
    await eventually(() => assert.match(textAtCursor(), new RegExp(`/kubelet:${reservedLine} .*is reserved for`)));
    const count = (text: string): number => rows().filter((row) => row.includes(text)).length;
    assert.ok(count("/kube-scheduler:") > 0);

    await execute("prowlens.filterMergedLog", { level: "error", components: ["kubelet"] });
    assert.equal(count("/kube-scheduler:"), 0);
    assert.ok(rows().includes("Filters: error and worse; from kubelet."));
    const unfolded = count("is reserved for");
    await execute("prowlens.filterMergedLog", { foldRepeats: true });
    assert.ok(count("is reserved for") < unfolded && count("[×") > 0);
    assert.equal(vscode.window.tabGroups.activeTabGroup.tabs.length, 1);
  });

  test("gives a row's link its target at once, which a click needs while the links are asked for anew", async () => {
    await execute("prowlens.showMergedLog", { root, file: KUBELET_LOG, line: reservedLine });
    const uri = vscode.window.activeTextEditor?.document.uri;
    const links = await execute<vscode.DocumentLink[]>("vscode.executeLinkProvider", uri);
    const own = links.filter(({ tooltip }) => tooltip === "Open this line in its file");
    assert.deepEqual(new Set(own.map(({ target }) => target?.path)), new Set(["prowlens.openBeside"]));
  });

  test("moves on through a merged log that was cut", async () => {
    const long = writeRun("long", { "node-a/kubelet.log": numberedLog(6000, []) });
    await execute("prowlens.showMergedLog", { root: long, file: "node-a/kubelet.log", line: 1 });
    const last = /line=\d+$/.exec(rows().at(-1) ?? "")?.[0] ?? "no last line";
    await execute("prowlens.showLaterEntries");
    await eventually(() => assert.ok(textAtCursor().endsWith(last)));
    assert.ok(!rows().at(-1)?.endsWith(last));
  });

  test("shows a line's moment in another file", async () => {
    const run = writeRun("two", {
      "node-a/kubelet.log": numberedLog(300, []),
      "node-b/kubelet.log": numberedLog(300, []).split("\n").slice(100).join("\n"),
    });
    await execute("prowlens.showMomentIn", {
      root: run,
      file: "node-a/kubelet.log",
      line: 250,
      inFile: "node-b/kubelet.log",
    });
    await landsOn("node-b/kubelet.log", 150);
  });

  test("says whose a bare id is, goes to where it was made, and lists it across the run", async () => {
    const made = sampleLine(CONTAINERD_LOG, /returns sandbox id/);
    const id = /[\da-f]{64}/.exec(linesOf(CONTAINERD_LOG)[made - 1] ?? "")?.[0] ?? "no id";
    const uri = await openFile(root, CONTAINERD_LOG);
    putCursorOn(id);
    await eventually(async () => {
      const hovers = await atCursor<vscode.Hover[]>("vscode.executeHoverProvider");
      const texts = hovers.flatMap(({ contents }) => (contents as vscode.MarkdownString[]).map(({ value }) => value));
      assert.match(texts.join(), /Sandbox of pod .*\[Trace\]\(command:prowlens\.trace/);
    });

    const [definition] = await atCursor<vscode.LocationLink[]>("vscode.executeDefinitionProvider");
    assert.deepEqual([definition?.targetUri.path, definition?.targetRange.start.line], [uri.path, made - 1]);
    const references = await atCursor<vscode.Location[]>("vscode.executeReferenceProvider");
    const inThisFile = references.filter((reference) => reference.uri.path === uri.path);
    assert.deepEqual(
      inThisFile.map(({ range }) => activeEditor().document.getText(range)),
      linesOf(CONTAINERD_LOG).flatMap((line) => (line.includes(id) ? id : [])),
    );
  });

  test("searches gzipped files too, groups by file, and is not thrown by a carriage return", async () => {
    const run = writeRun("packed", {
      "build-log.txt": "10%\r50%\rskipping pod\n",
      "node-a/kubelet.log.gz": gzipSync(numberedLog(50, [7, 40])),
    });
    await execute("prowlens.searchText", { root: run, query: { pattern: "SKIPPING +pod", regex: true } });
    assert.deepEqual(
      rows()
        .filter((row) => /^\S+ \(/.test(row))
        .sort(),
      ["build-log.txt (1 line)", "node-a/kubelet.log.gz (2 lines)"],
    );
    putCursorOn("line=40");
    await execute("prowlens.openOriginal");
    await landsOn("node-a/kubelet.log", 40);
  });
});
