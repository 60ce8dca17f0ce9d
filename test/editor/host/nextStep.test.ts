import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { PROJECT } from "../../tools/paths";
import { activeEditor, click, eventually, execute, landsOn, lensAt, openFile, textAtCursor } from "../support/host";
import "../support/hostBucket";
import { numberedLog, writeRun } from "../support/logs";
import { CAUSE_LINE, CONTAINERD_LOG, copyOfSample } from "../support/sample";

const POD = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web-0", namespace: "shop", uid: "0a1b2c3d-1111-4222-8333-444455556666" },
  spec: { containers: [{ name: "main", image: "shop:1", resources: { limits: { memory: "64Mi" } } }] },
};
const PROBE_LINE = 'E0301 10:00:01.000000 81 prober.go:4] "Probe failed" pod="shop/web-0"';

suite("The next step", () => {
  const root = writeRun("shop", {
    "build-log.txt": "Done\n",
    "artifacts/pods.json": JSON.stringify(POD, null, 2),
    "artifacts/node-a/kubelet.log": `${PROBE_LINE}\n`,
  });

  test("a pod's name has its limits in the hover, and Describe leads to the line that states them", async () => {
    const uri = await openFile(root, "artifacts/node-a/kubelet.log");
    const position = new vscode.Position(0, PROBE_LINE.indexOf("web-0"));
    await eventually(async () => {
      const hovers = await execute<vscode.Hover[]>("vscode.executeHoverProvider", uri, position);
      const text = hovers.flatMap(({ contents }) => (contents as vscode.MarkdownString[]).map(({ value }) => value));
      assert.match(text.join(), /64Mi/);
      assert.match(text.join(), /\[Describe\]\(command:prowlens\.describe/);
    });

    activeEditor().selection = new vscode.Selection(position, position);
    await execute("prowlens.describe");
    const rows = activeEditor().document.getText().split("\n");
    assert.match(rows[0] ?? "", /About pod shop\/web-0/);
    const row = rows.findIndex((text) => text.includes("64Mi"));
    activeEditor().selection = new vscode.Selection(row, 0, row, 0);
    await execute("prowlens.openOriginal");
    assert.match(activeEditor().document.uri.path, /pods\.json$/);
    assert.match(textAtCursor(), /limits|memory|resources/);
  });

  test("a klog header leads to the statement in the workspace, though it has moved and has a namesake", async () => {
    const pkg = join(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? assert.fail("No workspace."), "pkg");
    for (const [name, message] of Object.entries({ prober: "Probe failed", volume: "Probing a plugin" })) {
      mkdirSync(join(pkg, name), { recursive: true });
      writeFileSync(
        join(pkg, name, "prober.go"),
        `package ${name}\n\n\nfunc probe() {\n\tklog.InfoS("${message}")\n}\n`,
      );
    }
    try {
      const uri = await openFile(root, "artifacts/node-a/kubelet.log");
      const link = await eventually(async () => {
        const links = await execute<vscode.DocumentLink[]>("vscode.executeLinkProvider", uri);
        return links.find(({ target }) => target?.path === "prowlens.openSource") ?? assert.fail("No link.");
      });
      assert.equal(activeEditor().document.getText(link.range), "prober.go:4");
      await execute("prowlens.openSource", ...(JSON.parse(link.target?.query ?? "") as unknown[]));
      await landsOn("pkg/prober/prober.go", 5);
    } finally {
      rmSync(pkg, { recursive: true });
    }
  });

  test("a goroutine dump is folded, and its lens leads to the test's goroutine", async () => {
    const dump = readFileSync(join(PROJECT, "test/fixtures/stacks/timeout.txt"), "utf8");
    const uri = await openFile(writeRun("hung", { "build-log.txt": dump }), "build-log.txt");
    await lensAt(uri, 1, /^\d+ goroutines, grouped$/);
    await eventually(() => assert.ok(activeEditor().visibleRanges.length > 1, "Nothing is folded."));
    await click(await lensAt(uri, 1, /TestDrain/));
    const { document, selection } = activeEditor();
    assert.match(document.getText(new vscode.Range(selection.active, selection.active.translate(8))), /queue\.go/);
  });
});

suite("The chat's tools", () => {
  async function call(name: string, input: object): Promise<string> {
    const { content } = await vscode.lm.invokeTool(`prowlens_${name}`, { input, toolInvocationToken: undefined });
    return content.map((part) => (part as vscode.LanguageModelTextPart).value).join("");
  }

  test("lead from the run in view to its cause line and that line's context", async () => {
    await openFile(copyOfSample(), "build-log.txt");
    assert.ok((await call("triage", {})).includes(`${CONTAINERD_LOG}:${CAUSE_LINE}`));
    const shown = await call("show", { file: CONTAINERD_LOG, line: CAUSE_LINE });
    assert.match(shown, new RegExp(`<run-data>[^]*^> ${CAUSE_LINE} \\| .*RunPodSandbox`, "m"));
  });

  test("refuse a folder that the user has not opened", async () => {
    const run = writeRun("unopened", { "kubelet.log": numberedLog(5, [2]) });
    await assert.rejects(call("triage", { run }), /outside the allowed folders/);
  });
});
