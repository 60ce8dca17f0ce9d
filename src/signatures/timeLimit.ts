import { type Context, createContext, Script } from "node:vm";

let sandbox: { context: Context; script: Script } | undefined;

/** Runs synchronous work and tells whether it finished in time. Only `node:vm` can interrupt a regular expression. */
export function finishesWithin(limitMs: number, work: () => void): boolean {
  sandbox ??= { context: createContext(), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    sandbox.script.runInContext(sandbox.context, { timeout: Math.ceil(limitMs) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}
