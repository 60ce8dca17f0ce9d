import type { OpenRun } from "../engine/run";
import type { Triage } from "../model/answers";
import { sum } from "../model/collections";
import type { PickItem } from "../model/navigation";
import { locationOf, quote } from "./lines";
import { print } from "./terminal";

const LEADS_SHOWN = 5;
const EPISODES_CONSIDERED = 100;
/** Finding leads parses every log in full, which for more than this would keep the verdict waiting. */
const MAX_LINES = 500_000;

/** Where to start in logs that state neither a failure nor a result: the gravest episodes, one of each kind. */
export async function leadsIn(run: OpenRun, { run: { result }, failures, causes, files }: Triage): Promise<PickItem[]> {
  if (result !== null || failures.length > 0 || causes.length > 0) return [];
  if (sum(files.map(({ lines }) => lines)) > MAX_LINES) return [];
  const leads: PickItem[] = [];
  for (const episode of await run.ask("pick", { query: "", kinds: ["episode"], limit: EPISODES_CONSIDERED })) {
    if (leads.some(({ label }) => label === episode.label)) continue;
    const { file, line } = episode.place;
    const harmless = await run.ask("harmlessLines", { file, fromLine: line, toLine: line });
    const role = (await run.ask("hintAt", { file, line }))?.signature?.role;
    if (harmless.length === 0 && role !== "noise" && role !== "context") leads.push(episode);
    if (leads.length === LEADS_SHOWN) break;
  }
  return leads;
}

export function printLeads(leads: PickItem[]): void {
  if (leads.length === 0) return;
  print();
  print(["bold", "Worth a look"]);
  leads.forEach(({ label, description, place }, position) => {
    print(`  ${position + 1}. `, label);
    print("     ", locationOf(place), ["dim", `  ${description}`]);
    print("     ", ["dim", quote(place.text)]);
  });
  print();
  print('  Next: "prowlens explain <file>" says what the errors of one file mean, and "prowlens search" finds more.');
}
