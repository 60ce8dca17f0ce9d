import pRetry from "p-retry";
import * as vscode from "vscode";
import type { JobRef } from "../../model/remote";
import type { Fetcher } from "../fetching/fetcher";
import type { Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError } from "../shell/messages";
import { JobListings, keyOf } from "./jobListings";
import { topNodes } from "./jobNodes";
import type { TreeNode } from "./node";
import { NodeTree, type TreeElement } from "./provider";

/** What the nodes are made from. */
export interface TreeSources extends Services {
  listings: JobListings;
  fetcher: Fetcher;
}

export function registerTree(services: Services, fetcher: Fetcher): vscode.Disposable & { tree: NodeTree } {
  const { known, runs, library } = services;
  const listings = new JobListings(library);
  const tree = new NodeTree(() => topNodes({ ...services, listings, fetcher }));
  const view = vscode.window.createTreeView("prowlens.runs", { treeDataProvider: tree, showCollapseAll: true });

  const refreshRun = (root: string): void => {
    const element = tree.shownRun(root);
    if (element) tree.refresh(element);
  };
  const refresh = ({ subject, job }: Pick<TreeNode, "subject" | "job"> = {}): void => {
    if (subject) runs.refresh(subject.root);
    else if (job) listings.forget(job);
    else {
      listings.forgetAll();
      for (const { path } of runs.all()) runs.refresh(path);
    }
    known.reload();
  };

  const subscriptions = vscode.Disposable.from(
    view,
    listings,
    known.onDidChange(() => tree.refresh()),
    listings.onDidChange(() => tree.refresh()),
    fetcher.onDidChange(() => tree.refresh()),
    runs.onDidChange(refreshRun),
    registerCommand("prowlens.refresh", refresh),
    registerCommand("prowlens.refreshAll", () => refresh()),
    registerCommand("prowlens.loadMoreRuns", (job: JobRef) => listings.loadMore(job)),
    registerCommand("prowlens.revealRun", ({ root }: Subject) => reveal(view, () => findRun(tree, root))),
    registerCommand("prowlens.revealJob", (job: JobRef) =>
      reveal(view, async () => (await tree.getChildren()).find(({ node }) => node.key === keyOf(job))),
    ),
  );
  return Object.assign(subscriptions, { tree });
}

async function reveal(view: vscode.TreeView<TreeElement>, find: () => Promise<TreeElement | undefined>): Promise<void> {
  if (!view.visible) await vscode.commands.executeCommand("prowlens.runs.focus", { preserveFocus: true });
  // VS Code loses its way if the tree changes while it opens the path to an element, as it does during a fetch.
  const attempt = async (): Promise<void> => {
    const element = await find();
    if (element) await view.reveal(element, { expand: true, focus: false });
  };
  await pRetry(attempt, { retries: 4, minTimeout: 200 }).catch(logError);
}

async function findRun(tree: NodeTree, root: string): Promise<TreeElement | undefined> {
  for (const top of await tree.getChildren()) if (top.node.holds?.includes(root)) await tree.getChildren(top);
  return tree.shownRun(root);
}
