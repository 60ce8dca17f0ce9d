import { setImmediate as nextTurn } from "node:timers/promises";
import * as vscode from "vscode";
import { logError } from "../shell/messages";
import { markdownText } from "../shell/safeText";
import { errorNode, loadingNode, toTreeItem, type TreeNode } from "./node";

/** A node in its place. VS Code knows an element by identity, so each key keeps its element while its node changes. */
export interface TreeElement extends Pick<TreeNode, "subject" | "run" | "job"> {
  id: string;
  node: TreeNode;
  parent: TreeElement | undefined;
  /** Its children as last read. Absent until VS Code asks for them. */
  shown?: Map<string, TreeElement>;
  isStale?: boolean;
  reading?: Promise<void>;
}

/**
 * When a change overtakes an answer that VS Code is waiting for, it leaves the row empty or closed, and a redraw can
 * swallow a click. So VS Code never waits: it gets the children as last read, and hears only of rows that differ, once
 * it has taken in every earlier answer.
 */
export class NodeTree implements vscode.TreeDataProvider<TreeElement> {
  readonly #top: TreeElement;
  readonly #changed = new vscode.EventEmitter<TreeElement[] | undefined>();
  readonly #unannounced = new Set<TreeElement>();
  /** Announcements and reveals, one at a time. */
  #queue: Promise<unknown> = Promise.resolve();

  readonly onDidChangeTreeData = this.#changed.event;

  constructor(topNodes: () => Promise<TreeNode[]>) {
    this.#top = { id: "", node: { key: "", label: "", children: topNodes }, parent: undefined };
  }

  getChildren(parent = this.#top): TreeElement[] {
    if (!parent.shown || parent.isStale) void this.#read(parent);
    return [...(parent.shown?.values() ?? [])];
  }

  getParent({ parent }: TreeElement): TreeElement | undefined {
    return parent === this.#top ? undefined : parent;
  }

  getTreeItem({ node, id }: TreeElement): vscode.TreeItem {
    return toTreeItem(node, id);
  }

  async resolveTreeItem(item: vscode.TreeItem, { node }: TreeElement): Promise<vscode.TreeItem> {
    const paragraphs = (await node.tooltip?.()) ?? [node.label, node.description];
    const text = paragraphs.flatMap((paragraph) => (paragraph ? markdownText(paragraph) : [])).join("\n\n");
    return { ...item, tooltip: new vscode.MarkdownString(text) };
  }

  /** The children as they are now, however long that takes. */
  async freshChildren(parent = this.#top): Promise<TreeElement[]> {
    await this.#read(parent);
    return [...(parent.shown?.values() ?? [])];
  }

  /** Reads again what lies under an element, or the whole tree, as far as it has ever been opened. */
  update(element = this.#top): void {
    if (element.shown) void this.#read(element);
  }

  /** The same for an element that is costly to read: it is read only if it is open, or when it is next opened. */
  expire(element: TreeElement): void {
    element.isStale = true;
    this.#announce(element);
  }

  /** Keeps changes back during a task in which VS Code walks the tree, as it does to reveal a row. */
  holdStill(task: () => Thenable<void>): Promise<void> {
    return this.#inTurn(async () => {
      await this.#flush();
      await task();
    });
  }

  /** A run lies at the top, or under its job. */
  shownRun(root: string): TreeElement | undefined {
    const candidates = [...(this.#top.shown?.values() ?? [])].flatMap((top) => [top, ...(top.shown?.values() ?? [])]);
    return candidates.find(({ node }) => node.subject?.root === root && node.tags?.includes("run"));
  }

  /** One reading at a time, so that an older one cannot land last. One more follows if it is asked for meanwhile. */
  #read(element: TreeElement): Promise<void> | undefined {
    element.isStale = element.reading !== undefined;
    if (element.reading) return element.reading;
    const nodes = childrenOf(element);
    if (Array.isArray(nodes)) return void this.#adopt(element, nodes);
    if (!element.shown) this.#adopt(element, [loadingNode("Loading…")]);
    return (element.reading = nodes.then((read) => {
      element.reading = undefined;
      this.#adopt(element, read);
      return element.isStale ? this.#read(element) : undefined;
    }));
  }

  #adopt(parent: TreeElement, nodes: TreeNode[]): void {
    const before = parent.shown;
    const shown = (parent.shown = new Map<string, TreeElement>());
    for (const node of nodes) {
      const key = shown.has(node.key) ? `${node.key} ${shown.size}` : node.key;
      const { subject, run, job } = node;
      const element = before?.get(key) ?? { id: `${parent.id}/${key}`, parent, node };
      if (looksOf(element.node) !== looksOf(node)) this.#announce(element);
      shown.set(key, Object.assign(element, { node, subject, run, job }));
      if (!node.isDormant) this.update(element);
    }
    if (before && [...before.keys()].join("\n") !== [...shown.keys()].join("\n")) this.#announce(parent);
  }

  #announce(element: TreeElement): void {
    if (this.#unannounced.size === 0) this.#inTurn(() => this.#flush()).catch(logError);
    this.#unannounced.add(element);
  }

  async #flush(): Promise<void> {
    const elements = [...this.#unannounced];
    this.#unannounced.clear();
    if (elements.length === 0) return;
    await untilAnswersArrive();
    this.#changed.fire(elements.includes(this.#top) ? undefined : elements);
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => undefined);
    return done;
  }
}

/**
 * A busy window may receive an answer and a change together. It then handles the change first, and keeps the older
 * answer for good. Messages stay in order, so after a round trip no earlier answer is still on its way.
 */
async function untilAnswersArrive(): Promise<void> {
  await nextTurn();
  await vscode.commands.executeCommand("noop");
}

function childrenOf(parent: TreeElement): TreeNode[] | Promise<TreeNode[]> {
  const nodes = parent.node.children?.() ?? [];
  return Array.isArray(nodes) ? nodes : nodes.catch((error: unknown) => [errorNode(error, parent)]);
}

function looksOf(node: TreeNode): string {
  return JSON.stringify(toTreeItem(node, ""));
}
