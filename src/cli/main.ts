import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { messageOf } from "../model/format";
import { EXIT, interrupted, stopCleanly } from "./exit";
import { program } from "./program";
import { warn } from "./terminal";

// By default V8 lets a heap grow to four times what is alive before it collects, which doubles a large run's peak.
setFlagsFromString("--heap-growing-percent=50");
// Node 20 spends a quarter of a triage's CPU on optimising code that is about to finish. Later ones lack this flag.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=500000");
stopCleanly();
void main().then((code) => (process.exitCode = code));

async function main(): Promise<number> {
  try {
    await program().parseAsync();
    return EXIT.answered;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.answered : EXIT.wrongUsage;
    if (interrupted.aborted) return EXIT.interrupted;
    warn(messageOf(error));
    return EXIT.failed;
  }
}
