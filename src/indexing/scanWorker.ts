import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../model/format";
import { compileCatalogue } from "../signatures/compile";
import { perform, type WorkerOrder, type WorkerReply, type WorkerSetup } from "./workers/tasks";
import { claim } from "./workers/ticket";
import { Workshop } from "./workers/workshop";

const { signatures, packFolder, kernelFile } = workerData as WorkerSetup;
const reply = (message: WorkerReply): void => parentPort?.postMessage(message);
const catalogue = compileCatalogue(signatures, { onRunaway: (problem, id) => reply({ problem, id }) });
const workshop = new Workshop(catalogue, kernelFile, packFolder);

parentPort?.on("message", (order: WorkerOrder) => {
  if (!claim(order.ticket)) return;
  try {
    reply({ results: perform(order, workshop) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
