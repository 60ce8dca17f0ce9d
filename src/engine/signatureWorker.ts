import { parentPort, workerData } from "node:worker_threads";
import { loadCatalogue } from "./loadCatalogue";
import type { SignatureCheck } from "./protocol";

const { distDir, paths } = workerData as SignatureCheck;
void loadCatalogue(distDir, paths).then(({ problems }) => parentPort?.postMessage(problems));
