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

export function registerTree(services: Services, fetcher: Fetcher): vscode.Disposable & { tree: NodeTree } {
  const { known, runs, library } = services;
  const listings = new JobListings(library);
  const tree = new NodeTree(() => topNodes({ ...services, listings, fetcher }));
  const view = vscode.window.createTreeView("prowlens.runs", { treeDataProvider: tree, showCollapseAll: true });

  const followRun = (root: string): void => {
    const element = tree.shownRun(root);
    if (element && runs.peek(root)) tree.update(element);
    else if (element) tree.expire(element);
  };
  const refresh = async ({ subject, job }: Pick<TreeNode, "subject" | "job"> = {}): Promise<void> => {
    fetcher.forgetChecks();
    if (job) listings.forget(job);
    else if (!subject) listings.forgetAll();
    known.reload();
    if (subject) runs.refresh(subject.root);
    else if (!job) for (const { root } of await known.all()) runs.refresh(root);
  };
  const reveal = async (find: (tops: TreeElement[]) => TreeElement | undefined): Promise<void> => {
    if (!view.visible) await vscode.commands.executeCommand("prowlens.runs.focus", { preserveFocus: true });
    const element = find(await tree.freshChildren());
    if (element) await tree.holdStill(() => view.reveal(element, { expand: true, focus: false })).catch(logError);
  };
  const findRun = (tops: TreeElement[], root: string): TreeElement | undefined => {
    for (const top of tops) if (top.node.holds?.includes(root)) tree.getChildren(top);
    return tree.shownRun(root);
  };

  const subscriptions = vscode.Disposable.from(
    view,
    listings,
    known.onDidChange(() => tree.update()),
    listings.onDidChange(() => tree.update()),
    fetcher.onDidChange(() => tree.update()),
    runs.onDidChange(followRun),
    registerCommand("prowlens.refresh", refresh),
    registerCommand("prowlens.refreshAll", () => refresh()),
    registerCommand("prowlens.loadMoreRuns", (job: JobRef) => listings.loadMore(job)),
    registerCommand("prowlens.revealRun", ({ root }: Subject) => reveal((tops) => findRun(tops, root))),
    registerCommand("prowlens.revealJob", (job: JobRef) =>
      reveal((tops) => tops.find(({ node }) => node.key === keyOf(job))),
    ),
  );
  return Object.assign(subscriptions, { tree });
}
