// `npm run screenshots`: takes the README's picture in a real editor.
import { join } from "node:path";
import { PROJECT } from "./paths";
import { Workbench } from "./workbench";

async function main(): Promise<void> {
  const workbench = await Workbench.open({ settings: { "workbench.colorTheme": "Default Dark Modern" } });
  try {
    await workbench.command("Prowlens: Open sample run");
    await workbench.lens("Likely cause").click();
    await workbench.untilAt("containerd.log");
    await workbench.treeRow("Likely causes").waitFor();
    await workbench.screenshot(join(PROJECT, "media", "screenshots", "failure.png"));
  } finally {
    await workbench.close();
  }
}

void main();
