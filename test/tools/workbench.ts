import { basename } from "node:path";
import pRetry from "p-retry";
import type { Browser, FrameLocator, Locator, Page } from "playwright-core";
import { openBrowser, type Viewport } from "./browser";
import { startCodeServer, type CodeServer, type CodeServerOptions } from "./codeServer";
import { privateFolders, scratchFolder } from "./paths";

interface WorkbenchOptions extends CodeServerOptions {
  /** The folder to open. By default it is a new, empty one. */
  folder?: string;
  viewport?: Viewport;
}

const STEP_DEADLINE_MS = Number(process.env.STEP_DEADLINE_MS ?? 60_000);
const ATTEMPT_MS = 8000;
const DRAWING_MS = 2000;

/** A real VS Code with Prowlens installed, driven as a user drives it. Browser tests and screenshots share it. */
export class Workbench {
  static #latest: Workbench | undefined;
  static #photographing: Promise<unknown> | undefined;

  /** Saves what the open editor shows, as a test fails. */
  static photograph(path: string): void {
    Workbench.#photographing = Workbench.#latest?.page.screenshot({ path }).catch(() => undefined);
  }

  static async open(options: WorkbenchOptions = {}): Promise<Workbench> {
    const env = { ...privateFolders(), ...options.env };
    const server = await startCodeServer({ install: "checkout", ...options, env });
    const { browser, page } = await openBrowser(options.viewport);
    page.setDefaultTimeout(STEP_DEADLINE_MS);
    await page.goto(`${server.origin}/?${new URLSearchParams({ folder: options.folder ?? scratchFolder("empty") })}`);
    const workbench = (Workbench.#latest = new Workbench(page, browser, server));
    await workbench.#untilReady();
    return workbench;
  }

  readonly page: Page;
  readonly #browser: Browser;
  readonly #server: CodeServer;

  private constructor(page: Page, browser: Browser, server: CodeServer) {
    this.page = page;
    this.#browser = browser;
    this.#server = server;
  }

  /** Runs a command from the palette, by its whole title, such as `Prowlens: Open sample run`. */
  async command(title: string): Promise<void> {
    await this.#quickOpen(`>${title}`, title);
  }

  /** Opens a file of the workspace, by part of its path and its name. */
  async openFile(typed: string, name: string): Promise<void> {
    await this.#quickOpen(typed, name);
    await this.untilAt(name);
  }

  /** Types into the open picker, and clicks the first row that holds `row`. */
  async pick(typed: string, row = typed): Promise<void> {
    await this.input.fill(typed);
    await this.pickerRows.filter({ hasText: row }).first().click();
  }

  /** Types into the input box that shows `prompt`, and accepts. */
  async answer(prompt: string, typed: string): Promise<void> {
    await this.page.locator(".quick-input-widget", { hasText: prompt }).waitFor();
    await this.input.fill(typed);
    await this.input.press("Enter");
  }

  /** Answers the dialog that asks for a file or a folder. */
  async choosePath(path: string): Promise<void> {
    await this.page.locator(".quick-input-widget", { hasText: /^Open a / }).waitFor();
    // The dialog fills in its starting folder once it has listed it.
    await this.pickerRows.first().waitFor();
    await this.input.fill(path);
    // It ignores Enter until it has listed the new folder.
    await this.pickerRows
      .filter({ hasText: basename(path) })
      .first()
      .waitFor();
    await this.page.locator(".quick-input-widget .monaco-progress-container.active").waitFor({ state: "detached" });
    await this.input.press("Enter");
  }

  get activeGroup(): Locator {
    return this.page.locator(".editor-group-container.active");
  }

  get pickerRows(): Locator {
    return this.page.locator(".quick-input-widget .monaco-list-row:visible");
  }

  /** The page of the visible webview. */
  get webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  async showRunsView(): Promise<void> {
    await this.command("Prowlens: Focus on Runs View");
  }

  async widenSideBar(width: number): Promise<void> {
    const box = await this.page.locator(".part.sidebar").boundingBox();
    if (!box) throw new Error("The side bar is hidden.");
    const { mouse } = this.page;
    await mouse.move(box.x + box.width, box.y + box.height / 2);
    await mouse.down();
    await mouse.move(box.x + width, box.y + box.height / 2);
    await mouse.up();
  }

  treeRow(text: string | RegExp): Locator {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text }).first();
  }

  /** Chooses from a row's context menu. For a moment after it opens, a menu takes no click. */
  async fromMenu(row: Locator, name: string): Promise<void> {
    await row.click({ button: "right" });
    await this.page.getByRole("menuitem", { name }).hover();
    await this.page.keyboard.press("Enter");
  }

  tab(name: string): Locator {
    return this.page.locator(".tab", { hasText: name }).first();
  }

  /** A row of an editor, as it is drawn. Its spaces do not break, so match them with `\s`. */
  line(text: string | RegExp): Locator {
    return this.page.locator(".view-line", { hasText: text }).first();
  }

  /** Ctrl+clicks a row's first link. Ctrl makes the editor draw the link anew, so a click on the element may never land. */
  async followLink(row: Locator, position?: { x: number; y: number }): Promise<void> {
    const { keyboard, mouse } = this.page;
    await row.locator(".detected-link").first().hover({ position });
    await keyboard.down("Control");
    await row.locator(".detected-link-active").first().waitFor();
    await mouse.down();
    await mouse.up();
    await keyboard.up("Control");
  }

  lens(text: string | RegExp): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: text }).first();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-list-item", { hasText: text }).first();
  }

  /** Shows the hover at the cursor, and returns it. */
  async hover(): Promise<Locator> {
    await this.command("Show or Focus Hover");
    const hover = this.page.locator(".monaco-editor .monaco-hover:visible", { hasNotText: "Loading" });
    await hover.waitFor();
    return hover;
  }

  /** Waits until the active editor's tab holds `name`, with the cursor on `line` if that is given. */
  async untilAt(name: string, line?: number): Promise<void> {
    await this.activeGroup.locator(".tab.active", { hasText: name }).waitFor();
    if (line !== undefined) await this.page.locator(".statusbar", { hasText: `Ln ${line},` }).waitFor();
  }

  /** Waits a moment first, for colours and lenses to be drawn. */
  async screenshot(path: string): Promise<void> {
    await this.page.waitForTimeout(DRAWING_MS);
    await this.page.screenshot({ path });
  }

  /** Starts the window and its extension host again, with the same profile. */
  async restart(): Promise<void> {
    // Unlike the browser's own reload, this waits for the window's state to be stored.
    const reloaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await reloaded;
    await this.#untilReady();
  }

  async close(): Promise<void> {
    await Workbench.#photographing;
    await this.#browser.close();
    await this.#server.stop();
  }

  get input(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  /** An editor that opens meanwhile closes the palette, and a command may be listed only once its context is set. */
  async #quickOpen(typed: string, row: string): Promise<void> {
    const attempt = async (): Promise<void> => {
      await this.#untilPageLoads();
      await this.page.keyboard.press("F1");
      await this.input.fill(typed, { timeout: ATTEMPT_MS });
      await this.pickerRows.filter({ hasText: row }).first().click({ timeout: ATTEMPT_MS, noWaitAfter: true });
    };
    // The palette lists its commands once each time that it opens.
    await pRetry(attempt, { retries: 5, factor: 1, onFailedAttempt: () => this.page.keyboard.press("Escape") });
  }

  /** A page that was given the focus takes it again once it has loaded, and so closes a palette opened meanwhile. */
  async #untilPageLoads(): Promise<void> {
    const name = await this.page.evaluate<string | undefined>(
      'document.activeElement?.closest("iframe.webview")?.name',
    );
    if (!name) return;
    const content = this.page.frameLocator(`iframe[name="${name}"]`).locator("#active-frame");
    await content.waitFor({ state: "attached", timeout: ATTEMPT_MS });
  }

  async #untilReady(): Promise<void> {
    await this.page.locator('.activitybar [aria-label^="Prowlens"]').first().waitFor();
  }
}
