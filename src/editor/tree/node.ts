import * as vscode from "vscode";
import type { LineRef } from "../../model/entry";
import { messageOf } from "../../model/format";
import type { JobRef, RunRef } from "../../model/remote";
import type { Subject } from "../runs/subject";
import { isCancellation, remediesFor, type Action } from "../shell/messages";
import { inert } from "../shell/safeText";

/** A row of the tree. A command in its menu gets the node, and reads `subject`, `run` or `job`. */
export interface TreeNode {
  /** Tells it from its siblings, so that it stays open and selected when the tree is drawn again. */
  key: string;
  /** The texts may come from a log. */
  label: string;
  description?: string;
  /** Paragraphs. By default the label and description, which a narrow view cuts. */
  tooltip?: () => (string | null | false)[] | Promise<(string | null | false)[]>;
  icon?: vscode.ThemeIcon;
  /** Words that the menus' `when` clauses look for in `viewItem`. */
  tags?: (string | false)[];
  onClick?: Omit<Action, "title">;
  children?: () => TreeNode[] | Promise<TreeNode[]>;
  isExpanded?: boolean;
  /** Reading its children would start work, so a change above it leaves them as they are. */
  isDormant?: boolean;
  subject?: Subject;
  run?: RunRef;
  job?: JobRef;
  /** The roots of the runs under a job, known without listing it. */
  holds?: string[];
}

export function icon(id: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(colour) : undefined);
}

export function loadingNode(label: string): TreeNode {
  return { key: label, label, icon: icon("loading~spin") };
}

export function sentenceNode(sentence: string, iconId = "info"): TreeNode {
  return { key: sentence, label: sentence, icon: icon(iconId) };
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

/** What a node needs to open a line, and to offer the commands that act on one. */
export function leadsTo(root: string, { file, line }: LineRef): Pick<TreeNode, "subject" | "onClick"> {
  return { subject: { root, file, line }, onClick: { command: "prowlens.open", arguments: [{ root, file, line }] } };
}

/** A heading with a count, which is left out when it has nothing under it. */
export function group(label: string, children: TreeNode[], more: Partial<TreeNode> = {}): TreeNode[] {
  if (children.length === 0) return [];
  return [{ key: label, label, description: String(children.length), children: () => children, ...more }];
}

export function toTreeItem(node: TreeNode, id: string): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return {
    id,
    label: inert(node.label),
    description: node.description && inert(node.description),
    iconPath: node.icon,
    contextValue: node.tags?.filter(Boolean).join(" "),
    command: node.onClick && { title: "Open", ...node.onClick },
    collapsibleState: !node.children ? None : node.isExpanded ? Expanded : Collapsed,
  };
}
