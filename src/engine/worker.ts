import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../model/format";
import { openRunInProcess } from "./openRunInProcess";
import type { Reply, Request, WorkerStart } from "./protocol";
import type { Args, Question } from "./questions";

const { path, options } = workerData as WorkerStart;
const run = openRunInProcess(path, { ...options, answerEarly: true });
const open = new Map<number, AbortController>();
let refreshes = 0;

run.onChange(() => send({ type: "change" }));
run.onStatus((status) => send({ type: "status", status, refreshes }));
parentPort?.on("message", receive);

function receive(request: Request): void {
  switch (request.type) {
    case "ask":
      return void answer(request);
    case "cancel":
      return open.get(request.id)?.abort();
    case "compare":
      return run.compareWith(request.baseline);
    case "refresh":
      refreshes++;
      return run.refresh(request.signatureFiles);
  }
}

async function answer({ id, question, args }: Request & { type: "ask" }): Promise<void> {
  const cancellation = new AbortController();
  open.set(id, cancellation);
  try {
    send({ type: "answer", id, answer: await run.ask(question, args as Args<Question>, cancellation.signal) });
  } catch (error) {
    send({ type: "error", id, message: messageOf(error) });
  } finally {
    open.delete(id);
  }
}

function send(reply: Reply): void {
  parentPort?.postMessage(reply);
}
