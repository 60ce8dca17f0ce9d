// `npm run screenshots`: takes the README's picture in a real editor.
import { join } from "node:path";
import { PROJECT } from "./paths";
import { Workbench } from "./workbench";

const SIDE_BAR_WIDTH = 440;
const SETTINGS = {
  "workbench.colorTheme": "Default Dark Modern",
  "breadcrumbs.enabled": false,
  "editor.fontSize": 13,
  "window.title": "Prowlens",
};

async function main(): Promise<void> {
  const workbench = await Workbench.open({ settings: SETTINGS, viewport: { width: 1760, height: 860 } });
  try {
    await workbench.command("Prowlens: Open sample run");
    await workbench.widenSideBar(SIDE_BAR_WIDTH);
    await workbench.lens("Likely cause").click();
    await workbench.untilAt("containerd.log");
    await workbench.treeRow("junit_01.xml").waitFor();
    await workbench.screenshot(join(PROJECT, "media", "screenshots", "failure.png"));

    await workbench.command("View: Close All Editors");
    await workbench.command("View: Toggle Primary Side Bar Visibility");
    await workbench.page.setViewportSize({ width: 1200, height: 800 });
    await workbench.command("Prowlens: Show timeline");
    await workbench.webview.locator(".item.in-chain").first().waitFor();
    await workbench.page.mouse.move(0, 0);
    await workbench.screenshot(join(PROJECT, "media", "screenshots", "timeline.png"));
  } finally {
    await workbench.close();
  }
}

void main();
