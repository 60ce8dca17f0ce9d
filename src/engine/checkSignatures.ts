import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { SignatureProblem } from "../model/signature";
import type { SignatureCheck } from "./protocol";

/** What is wrong in some signature files. It needs no run, and tries their patterns in a worker. */
export async function checkSignatures(paths: readonly string[], distDir: string): Promise<SignatureProblem[]> {
  const workerData: SignatureCheck = { paths, distDir };
  const [problems] = (await once(new Worker(join(distDir, "signatureWorker.js"), { workerData }), "message")) as [
    SignatureProblem[],
  ];
  return problems;
}
