import { parentPort } from "node:worker_threads";
import { messageOf } from "../../model/format";
import { performTask, type Task } from "./tasks";

parentPort?.on("message", (task: Task) => {
  performTask(task).then(
    (result) => parentPort?.postMessage({ result }),
    (error: unknown) => parentPort?.postMessage({ error: messageOf(error) }),
  );
});
