import * as vscode from "vscode";
import { messageOf } from "../../model/format";
import { isCancellation, remediesFor } from "../shell/messages";
import { markdownText } from "../shell/safeText";
import { icon, toTreeItem, type TreeNode } from "./node";

/** A node in its place. VS Code knows an element by identity, so each key keeps its element while its node changes. */
export interface TreeElement extends Pick<TreeNode, "subject" | "run" | "job"> {
  id: string;
  node: TreeNode;
  parent: TreeElement | undefined;
  shown: Map<string, TreeElement>;
}

/** How long VS Code may take to come back for the next level of the tree. */
const QUIET_MS = 1500;

export class NodeTree implements vscode.TreeDataProvider<TreeElement> {
  readonly #top: TreeElement;
  readonly #changed = new vscode.EventEmitter<TreeElement | undefined>();
  readonly #overtaken = new Set<TreeElement | undefined>();
  #readAt = 0;
  #redraw: NodeJS.Timeout | undefined;

  readonly onDidChangeTreeData = this.#changed.event;

  constructor(topNodes: () => Promise<TreeNode[]>) {
    this.#top = { id: "", node: { key: "", label: "", children: topNodes }, parent: undefined, shown: new Map() };
  }

  async getChildren(parent = this.#top): Promise<TreeElement[]> {
    this.#noteReading();
    const nodes = await childrenOf(parent);
    this.#noteReading();
    const shown = new Map<string, TreeElement>();
    for (const node of nodes) {
      const key = shown.has(node.key) ? `${node.key} ${shown.size}` : node.key;
      const { subject, run, job } = node;
      const element = parent.shown.get(key) ?? { id: `${parent.id}/${key}`, parent, shown: new Map() };
      shown.set(key, Object.assign(element, { node, subject, run, job }));
    }
    parent.shown = shown;
    return [...shown.values()];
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

  /** Draws the whole tree again, or one element and what lies under it. */
  refresh(element?: TreeElement): void {
    // A change that overtakes VS Code as it reads can leave an open group empty, so a quiet redraw follows it.
    if (Date.now() - this.#readAt < QUIET_MS) {
      this.#overtaken.add(element);
      this.#redraw ??= setTimeout(() => this.#redrawOvertaken(), QUIET_MS);
    }
    this.#changed.fire(element);
  }

  /** A run lies at the top, or under its job. */
  shownRun(root: string): TreeElement | undefined {
    const candidates = [...this.#top.shown.values()].flatMap((top) => [top, ...top.shown.values()]);
    return candidates.find(({ node }) => node.subject?.root === root && node.tags?.includes("run"));
  }

  #redrawOvertaken(): void {
    this.#redraw = undefined;
    for (const element of this.#overtaken) this.#changed.fire(element);
    this.#overtaken.clear();
  }

  #noteReading(): void {
    this.#readAt = Date.now();
    this.#redraw?.refresh();
  }
}

async function childrenOf(parent: TreeElement): Promise<TreeNode[]> {
  try {
    return (await parent.node.children?.()) ?? [];
  } catch (error) {
    return [errorNode(error, parent)];
  }
}

/** A click applies the remedy, or tries again. */
export function errorNode(error: unknown, { subject, job }: Pick<TreeNode, "subject" | "job">): TreeNode {
  const remedy = remediesFor(error)[0] ?? {
    title: "Try again",
    command: "prowlens.refresh",
    arguments: [{ subject, job }],
  };
  const label = isCancellation(error) ? "The run was closed. Click to open it again." : messageOf(error);
  return {
    key: "error",
    label,
    tooltip: () => [label, `Click: ${remedy.title.toLowerCase()}.`],
    icon: icon("warning", "list.errorForeground"),
    onClick: remedy,
  };
}
