import { parentPort, workerData } from "node:worker_threads";
import { compileCatalogue } from "../signatures/compile";
import type { PartJob } from "./facts";
import { scanBatch, type WorkerReply, type WorkerSetup } from "./workers/batch";

const { signatures, packFolder } = workerData as WorkerSetup;
const reply = (message: WorkerReply): void => parentPort?.postMessage(message);
const catalogue = compileCatalogue(signatures, { onRunaway: (problem, id) => reply({ problem, id }) });

parentPort?.on("message", (jobs: PartJob[]) => reply(scanBatch(jobs, catalogue, packFolder)));
