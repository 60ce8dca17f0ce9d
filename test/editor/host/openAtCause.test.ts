import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { scratchFolder } from "../../tools/paths";
import { activeEditor, execute, landsOn, lensAt } from "../support/host";

const REPORT = `<testsuite name="shop">
<testcase name="[sig-shop] cart is empty"><failure>fail [cart.go:4]: Failed</failure></testcase>
<testcase name="[sig-shop] till opens"><failure>fail [till.go:9]: secret "till" not found</failure></testcase>
</testsuite>
`;

suite("Opening a run with several failures", () => {
  test("lands on the reason of the first cause, where the log only lists the tests", async () => {
    const root = join(scratchFolder("run"), "listed");
    mkdirSync(join(root, "artifacts"), { recursive: true });
    writeFileSync(join(root, "build-log.txt"), "Failing tests:\n\n[sig-shop] cart is empty\n[sig-shop] till opens\n");
    writeFileSync(join(root, "artifacts", "junit.xml"), REPORT);

    await execute("prowlens.openRunFolder", vscode.Uri.file(root));
    await landsOn("junit.xml", 3);
    await lensAt(activeEditor().document.uri, 3, /cause: .*"till" not found/);
  });
});
