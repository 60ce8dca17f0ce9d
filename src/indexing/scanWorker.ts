import { parentPort, workerData } from "node:worker_threads";
import { compileCatalogue } from "../signatures/compile";
import type { PartJob } from "./facts";
import { kernelBeside } from "./kernel/kernel";
import { Scanner } from "./scan/scanner";
import { scanBatch, type WorkerReply, type WorkerSetup } from "./workers/batch";

const { signatures, packFolder, workerFile } = workerData as WorkerSetup;
const reply = (message: WorkerReply): void => parentPort?.postMessage(message);
const catalogue = compileCatalogue(signatures, { onRunaway: (problem, id) => reply({ problem, id }) });

const scanner = new Scanner(catalogue, kernelBeside(workerFile));

parentPort?.on("message", (jobs: PartJob[]) => reply(scanBatch(jobs, scanner, packFolder)));
