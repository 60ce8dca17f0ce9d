import { FetchError } from "../model/fetchError";
import type { LibrarySettings } from "../model/library";
import type { ProwInstance } from "../model/remote";
import { isInstance } from "../prow/instances";
import { parseJson } from "../prow/json";

/** What the editor has as settings, the command line reads from variables. */
export function settingsIn(env: NodeJS.ProcessEnv): LibrarySettings {
  const { PROWLENS_FETCH_BUDGET_MIB: budget, PROWLENS_INSTANCES: instances } = env;
  return {
    budgetBytes: budget ? budgetIn(budget) : undefined,
    instances: instances ? instancesIn(instances) : undefined,
  };
}

/** The bytes in a number of MiB, or null if the text is no such number. */
export function parseMiB(text: string): number | null {
  return /^\d+(?:\.\d+)?$/.test(text) ? Number(text) * 2 ** 20 : null;
}

function budgetIn(text: string): number {
  const bytes = parseMiB(text);
  if (bytes !== null) return bytes;
  throw new FetchError("settings", "PROWLENS_FETCH_BUDGET_MIB is not a number of MiB. Correct or unset it.");
}

function instancesIn(text: string): ProwInstance[] {
  const instances = [parseJson(text)].flat();
  if (instances.every(isInstance)) return instances;
  const example = '[{"deck": "https://prow.example.com", "bucket": "example-logs"}]';
  throw new FetchError("settings", `PROWLENS_INSTANCES is not JSON like ${example}. Correct or unset it.`);
}
