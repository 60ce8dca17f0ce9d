import { chromium, type Browser, type Page } from "playwright-core";
import { chromiumProgram } from "./programs";

export interface Viewport {
  width: number;
  height: number;
}

/** Opens a blank page in a headless Chromium that can reach nothing but loopback. */
export async function openBrowser(
  viewport: Viewport = { width: 1440, height: 860 },
): Promise<{ browser: Browser; page: Page }> {
  const browser = await chromium.launch({
    executablePath: chromiumProgram(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"],
  });
  const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  await context.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  return { browser, page: await context.newPage() };
}
