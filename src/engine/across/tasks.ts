import type { RunCauses, RunMatches } from "../../model/across";
import type { Triage } from "../../model/answers";
import type { Change } from "../../model/comparison";
import type { TextQuery } from "../../model/search";
import { openRunInProcess } from "../openRunInProcess";
import type { OpenRun, RunOptions } from "../run";
import { causesOfRun } from "./fingerprint";

type Open = <Result>(folder: string, use: (run: OpenRun) => Promise<Result>) => Promise<Result>;

/** What a question across runs asks of each. A run is opened, asked once and closed. */
const TASKS = {
  triage: (open: Open, { folder }: { folder: string }): Promise<Triage> =>
    open(folder, (run) => run.ask("triage", { withoutFacts: true })),

  causes: async (open: Open, args: { folder: string }): Promise<RunCauses> =>
    causesOfRun(await TASKS.triage(open, args)),

  matches: (open: Open, { folder, query }: { folder: string; query: TextQuery }): Promise<RunMatches> =>
    open(folder, (run) => run.ask("firstMatch", query)),

  async changes(open: Open, { folder, before }: { folder: string; before: string }): Promise<Change[]> {
    const baseline = await open(before, (run) => run.ask("profile", { name: "before" }));
    return open(folder, (run) => run.ask("changesSince", { baseline }));
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskArgs<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Task {
  name: TaskName;
  args: TaskArgs<TaskName>;
  options: RunOptions;
}

export function performTask({ name, args, options }: Task): Promise<unknown> {
  const open: Open = async (folder, use) => {
    const run = openRunInProcess(folder, options);
    try {
      await run.ready();
      return await use(run);
    } finally {
      await run.close();
    }
  };
  return TASKS[name](open, args as never);
}
