import { sum } from "es-toolkit";
import type { FetchOptions } from "../model/library";
import { nodesByTriage, nodesNearFailures } from "./implicatedNodes";
import { byUsefulness, describesCluster, isOnNode, showsFailure } from "./priority";
import type { RunFolder } from "./runFolder";
import type { RemoteFile } from "./runListing";
import type { Transfer } from "./transfer";

/** Less than this arrives sooner than a triage could say what to take first. */
const NOT_WORTH_ORDERING_BYTES = 16 << 20;

export interface Choice {
  files: RemoteFile[];
  folder: RunFolder;
  transfer: Transfer;
  budgetBytes: number;
}

/** Takes the implicated nodes, then the control plane, then the others, for as long as the budget lasts. */
export async function takeFailureFirst(choice: Choice, triage: FetchOptions["triage"]): Promise<void> {
  const { files, folder, transfer, budgetBytes } = choice;
  const waiting = (): RemoteFile[] => files.filter((file) => !transfer.has(file)).sort(byUsefulness);
  const room = (): number => budgetBytes - totalSize(files.filter((file) => transfer.has(file)));
  const takeWhere = (isWanted: (path: string) => boolean, bytes: number): Promise<void> => {
    const wanted = waiting().filter((file) => isWanted(file.path));
    return transfer.take(fitting(wanted, bytes));
  };
  const takeNodes = (nodes: Set<string>): Promise<void> => takeWhere((path) => isOnNode(path, nodes), room());

  if (totalSize(waiting()) > Math.min(room(), NOT_WORTH_ORDERING_BYTES)) {
    const failureFiles = files.map((file) => file.path).filter(showsFailure);
    const [triaged, named] = await Promise.all([
      nodesByTriage(folder.root, triage, transfer.signal),
      nodesNearFailures(folder.root, failureFiles),
    ]);
    // The control plane's logs can be huge, so they get only half of what is left.
    await Promise.all([takeNodes(triaged), takeNodes(named), takeWhere(describesCluster, room() / 2)]);
    // A failure often names only a pod. The control plane's logs have now said where it ran.
    if (waiting().length > 0 && budgetBytes < Infinity)
      void takeNodes(await nodesByTriage(folder.root, triage, transfer.signal));
  }
  await transfer.take(fitting(waiting(), room()));
}

/** The files, in their order, that fit into so many bytes. One that is too large does not block those after it. */
export function fitting(files: RemoteFile[], bytes: number): RemoteFile[] {
  let room = Math.max(0, bytes);
  return files.filter((file) => {
    if (file.size > room) return false;
    room -= file.size;
    return true;
  });
}

function totalSize(files: RemoteFile[]): number {
  return sum(files.map(({ size }) => size));
}
