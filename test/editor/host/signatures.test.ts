import assert from "node:assert/strict";
import { join } from "node:path";
import * as vscode from "vscode";
import { activeEditor, eventually, execute, hoverAt, openFile, withSetting } from "../support/host";
import "../support/hostBucket";
import { writeRun } from "../support/logs";

const LOG = `E0105 10:00:00.000000 91 gadget.go:7] "Gadget flange came loose" gadget="g-17"
E0105 10:00:01.000000 91 gadget.go:9] "Sprocket tension is out of range" sprocket="s-4"
`;

const SIGNATURES = `version: 1
signatures:
- id: gadget-flange
  title: A flange is loose
  pattern: Gadget flange came loose
  role: cause
  reach: node
  meaning: The gadget has lost its flange.
  next: Tighten it.
  matches: ["Gadget flange came loose"]
- id: broken
  title: Broken
  pattern: "unclosed ("
  role: cause
  reach: node
  meaning: Nothing.
  next: Nothing.
`;

suite("A team's own signatures", () => {
  test("a draft from a line applies once it is saved in the workspace", async () => {
    const log = await openFile(writeRun("draft", { "kubelet.log": LOG }), "kubelet.log", 2);
    assert.match(await hoverAt(log, 2), /Create signature/);

    const inFile = join(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? "", ".prowlens", "signatures.yaml");
    await execute("prowlens.createSignature", { inFile });
    const { document } = activeEditor();
    assert.match(document.uri.path, /\/\.prowlens\/signatures\.yaml$/);
    await document.save();
    await eventually(async () => assert.match(await hoverAt(log, 2), /Say what this line means/));

    await execute("workbench.action.closeActiveEditor");
    await vscode.workspace.fs.delete(document.uri);
    await eventually(async () => assert.doesNotMatch(await hoverAt(log, 2), /Say what this line means/));
  });

  test("a faulty entry is reported at its line, while the others work and more can be drafted", async () => {
    const file = join(writeRun("team", { "ours.yaml": SIGNATURES }), "ours.yaml");
    const log = await openFile(writeRun("setting", { "kubelet.log": LOG }), "kubelet.log", 2);
    await withSetting("signatureFiles", [file], async () => {
      await eventually(async () => assert.match(await hoverAt(log, 1), /Tighten it/));
      await eventually(() => {
        const problems = vscode.languages.getDiagnostics(vscode.Uri.file(file));
        assert.deepEqual(
          problems.map(({ range }) => range.start.line + 1),
          [13],
        );
      });

      await execute("prowlens.createSignature");
      await activeEditor().document.save();
      await eventually(async () => assert.match(await hoverAt(log, 2), /Say what this line means/));
      assert.match(await hoverAt(log, 1), /Tighten it/);
    });
  });
});
