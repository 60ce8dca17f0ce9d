import { readdirSync } from "node:fs";
import { join } from "node:path";
import { grownRun } from "../grownRun";
import { measure } from "../measure";
import { peer } from "../peers";
import type { Section } from "../section";
import { checkFirstCause, columnsOf, measureTriage } from "../triageCommand";

/** Cold and warm triage of the grown run, beside lnav's load and one search by ripgrep. */
export const triage: Section = {
  name: "triage",
  byDefault: true,
  async run(options) {
    const run = await grownRun(options.recordings, options.bytes);
    const logs = readdirSync(run, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".log"))
      .map((path) => join(run, path));
    // ripgrep goes first, which puts the files in the page cache for all.
    const ripgrep = measure(options.repeats, () => ({ argv: [peer("rg"), "--count", "RunPodSandbox", ...logs] }));
    const lnav = measure(options.repeats, () => ({
      argv: [peer("lnav"), "-n", "-q", ...logs],
      env: { HOME: options.scratch, XDG_CONFIG_HOME: options.scratch },
    }));
    const { cold, warm } = measureTriage(run, options);
    checkFirstCause([cold, warm], options);
    return Object.entries({ "lnav -n -q": lnav, ripgrep, "triage, cold": cold, "triage, warm": warm }).map(
      ([command, measured]) => ({
        command,
        ...columnsOf(measured),
        "times as fast as lnav": (lnav.seconds / measured.seconds).toFixed(1),
      }),
    );
  },
};
