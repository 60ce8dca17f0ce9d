import { rmSync } from "node:fs";
import { corpusRuns } from "../../support/corpus";
import { type Busy, busyRun, runToMakeBusy } from "../busyRun";
import { grownRun, type Shape } from "../grownRun";
import { measurePeers } from "../peers";
import type { BenchOptions, Section } from "../section";
import { checkFirstCause, measureTriage } from "../triageCommand";

interface Case {
  name: string;
  small: string;
  make(): Promise<string>;
  /** Its text is that of the first case, so lnav and ripgrep have nothing new to show. */
  isLikeFirst?: boolean;
}

const FAILURES = 100;

/** Triage of every shape of run, beside lnav's load and one search by ripgrep. The first row is the yardstick. */
export const triage: Section = {
  name: "triage",
  byDefault: true,
  async run(options) {
    const rows = [];
    let yardstick: number | undefined;
    for (const [position, { name, small, make, isLikeFirst }] of casesOf(options).entries()) {
      console.error(name);
      const run = await make();
      const peers = isLikeFirst ? undefined : measurePeers(run, options);
      const { cold, warm } = measureTriage(run, options);
      checkFirstCause([cold, warm], small, options);
      yardstick ??= peers?.lnav.seconds;
      rows.push({
        "where the text is": name,
        "cold s": cold.seconds.toFixed(2),
        "CPU s": cold.cpuSeconds?.toFixed(1) ?? "",
        "of the yardstick": (cold.seconds / (yardstick ?? NaN)).toFixed(2),
        "peak MiB": cold.peakMiB?.toFixed(0) ?? "",
        "warm s": warm.seconds.toFixed(2),
        "lnav s": peers?.lnav.seconds.toFixed(2) ?? "",
        "ripgrep s": peers?.ripgrep.seconds.toFixed(2) ?? "",
      });
      if (position > 0 && !options.keep) rmSync(run, { recursive: true });
    }
    return rows;
  },
};

function casesOf({ recordings, bytes }: BenchOptions): Case[] {
  const grown = (name: string, shape: Shape, failing = recordings.failing): Case => {
    return { name, small: failing, make: () => grownRun({ ...recordings, failing }, bytes, shape) };
  };
  const busy = (name: string, where: Busy, amount: number): Case => {
    return { name, small: runToMakeBusy(), make: () => busyRun(where, amount) };
  };
  const otherFaults = corpusRuns(["recorded"]).filter(({ root }) => !Object.values(recordings).includes(root));
  return [
    grown("Bystander nodes", "nodes"),
    ...otherFaults.map(({ root, labels }) => ({
      ...grown(`The same: ${labels[0]?.fault.slice(0, 40)}`, "nodes", root),
      isLikeFirst: true,
    })),
    busy("The failing node's kubelet log", "kubelet", bytes),
    busy("The API server's log", "apiserver", bytes),
    busy("The audit log", "audit", bytes),
    busy("The build log, a fifth of the size", "buildLog", bytes / 5),
    busy(`${FAILURES} failures, each with its own pod`, "failures", FAILURES),
    busy("One such failure", "failures", 1),
    busy("events.json, a tenth of the size", "events", bytes / 10),
    grown("One bystander node", "huge"),
    grown("5,000 small nodes", "many"),
    grown("Gzipped bystanders", "gzip"),
  ];
}
