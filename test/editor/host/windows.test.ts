import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { create as createTar } from "tar";
import * as vscode from "vscode";
import { sampleRun, scratchFolder } from "../../tools/paths";
import { activeEditor, click, eventually, execute, hoverAt, lensAt, openFile, textAtCursor } from "../support/host";
import "../support/hostBucket";
import { numberedLog, writeRun } from "../support/logs";
import { FAILURE_LINE } from "../support/sample";

const LARGE = "artifacts/node-a/kubelet.log";
const PACKED = "artifacts/node-b/kubelet.log.gz";
const LINES = 120_000;

suite("Windows onto large and packed files", () => {
  let root: string;

  suiteSetup(() => {
    root = writeRun("large", {
      "build-log.txt": "Starting\n",
      [LARGE]: numberedLog(LINES, [90_000]),
      [PACKED]: gzipSync(numberedLog(50, [7])),
    });
  });

  const restsOn = (line: number): Promise<void> =>
    eventually(() => {
      assert.equal(activeEditor().document.uri.scheme, "prowlens-window");
      assert.match(textAtCursor(), new RegExp(` line=${line}\\b`));
    });
  const tabCount = (): number => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length;

  test("the user's own click on a large file leads to a window, in place of its tab", async () => {
    await openFile(root, LARGE);
    await restsOn(1);
    assert.ok(activeEditor().document.lineCount < LINES / 2);
    await eventually(() => assert.equal(tabCount(), 1));
  });

  test("so does a click on a gzipped file, which has hovers", async () => {
    await openFile(root, PACKED);
    await restsOn(1);
    assert.equal(activeEditor().document.languageId, "prowlog");
    assert.match(await hoverAt(activeEditor().document.uri, 7), /Check next/);
  });

  test("goes to a line, a time, a match and the next error, anywhere in the file", async () => {
    await execute("prowlens.open", { root, file: LARGE, line: 5 });
    await execute("prowlens.goToLine", 110_000);
    await restsOn(110_000);
    await execute("prowlens.goToTime", "10:05:00");
    await restsOn(30_001);
    await execute("prowlens.findInFile", "LINE=61234");
    await restsOn(61_234);
    await execute("prowlens.nextError");
    await restsOn(90_000);

    const { document, selection } = activeEditor();
    assert.equal(document.languageId, "prowlog-excerpt");
    assert.match(await hoverAt(document.uri, selection.active.line + 1), /Check next/);
    assert.equal(tabCount(), 1);
  });

  test("a hover in a large run does not wait for related events, and links to them", async () => {
    // The second error repeats the first, so no lens has searched for it.
    const larger = writeRun("larger", { [LARGE]: numberedLog(2 * LINES, [10, 11]) });
    await execute("prowlens.open", { root: larger, file: LARGE, line: 11 });
    await restsOn(11);
    const hover = await hoverAt(activeEditor().document.uri, 11);
    assert.match(hover, /Check next[^]*\[Show related events\]\(command:prowlens\.showRelated\?/);
  });

  test("pages on from its last line, and back from its first", async () => {
    await execute("prowlens.open", { root, file: LARGE, line: 1 });
    const { uri, lineCount } = activeEditor().document;
    await click(await lensAt(uri, lineCount, /Later lines/));
    await restsOn(lineCount + 1);

    const firstLine = Number(/line=(\d+)/.exec(activeEditor().document.lineAt(0).text)?.[1]);
    await execute("prowlens.showLaterLines");
    const nextFirstLine = Number(/line=(\d+)/.exec(activeEditor().document.lineAt(0).text)?.[1]);
    assert.ok(nextFirstLine > firstLine);
    await execute("prowlens.showEarlierLines");
    await restsOn(nextFirstLine - 1);
  });

  test("a run in an archive opens at its failure, with its lens", async () => {
    const file = join(scratchFolder("archive"), "run.tar.gz");
    await createTar({ file, gzip: true, cwd: sampleRun() }, ["."]);
    await execute("prowlens.openRunArchive", vscode.Uri.file(file));
    assert.match(textAtCursor(), /\[FAILED\]/);
    await click(await lensAt(activeEditor().document.uri, FAILURE_LINE, /^Likely cause/));
    assert.match(textAtCursor(), /RunPodSandbox/);
  });
});
