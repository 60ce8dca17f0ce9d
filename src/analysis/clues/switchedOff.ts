import { words as wordsIn } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { memoize } from "../../model/memo";
import type { Focus } from "../ranking/focus";
import { filesOfComponent } from "../runFiles";
import type { Clue } from "./clue";
import { flagsAt, type Stated } from "./flags";
import { inferredClue } from "./inferred";

interface Off {
  id: string;
  entry: Entry;
  fields: Clue["fields"];
}

const COMPONENTS = ["kube-apiserver", "kube-controller-manager", "kube-scheduler"];
/** Each flag, and how it names what it turns off. */
const OFF_IN = new Map([
  ["--feature-gates", /(\w+)=false/g],
  ["--controllers", /(?<![\w-])-([\w-]+)/g],
  ["--disable-admission-plugins", /(\w+)/g],
]);
const OF_CLOUD = "Skipping a cloud provider controller";
const SKIPPING = [OF_CLOUD, "Warning: skipping controller", "ontroller is disabled", " controller because "];
const SKIPPED =
  /^"Skipping (?<name>.+? controller) because (?<why>[^"]+)"|^"(?<words>[^"]+)" controller="(?<id>[^"]+)"/;
const OWNER_TAG = /\[sig-[^\]]*\]/g;
const WANTS_IT_OFF = /\b(?:disabled|off|without)\b/i;
/** A test names what a controller works on, and not its trade. */
const TRADE = /[- ](?:signer[- ])?controller$/;

/** The gates, controllers and admission plugins that the control plane runs without, and that a test's title names. */
export async function switchedOff(index: RunIndex, { title, window, namespaces, conditions }: Focus): Promise<Clue[]> {
  if (title === "" || WANTS_IT_OFF.test(title)) return [];
  const files = COMPONENTS.flatMap((component) => filesOfComponent(index, component));
  const flags = (await Promise.all(files.map((file) => flagsAt(index, file, window.to)))).flat();
  const isNamed = ({ fields }: Off): boolean => mentions(title.replace(OWNER_TAG, ""), fields.name);
  const byFlag = flags.flatMap(offByFlag).filter(isNamed);
  // Every cluster runs without some controllers, so these count only when a test waits for one.
  const skips = byFlag.length === 0 && conditions.has("not-reconciled") ? await skipLines(index) : [];
  const skipped = skips.flatMap((entry) => offBySkip(entry, flags)).filter(isNamed);
  return [...byFlag, ...skipped].flatMap(({ id, entry, fields }) =>
    inferredClue(index, id, {
      mark: entry,
      until: window.to,
      node: entry.node,
      component: entry.component,
      entities: namespaces.map((namespace) => ({ kind: "namespace", value: namespace })),
      fields,
    }),
  );
}

function offByFlag({ name: flag, value, entry }: Stated): Off[] {
  const pattern = OFF_IN.get(flag);
  const names = [...(pattern ? value.matchAll(pattern) : [])];
  return names.map(([, name = ""]) => ({ id: "feature-switched-off", entry, fields: { flag, name } }));
}

function offBySkip(entry: Entry, flags: readonly Stated[]): Off[] {
  const { id, name = id, words, why } = SKIPPED.exec(entry.message)?.groups ?? {};
  // With a cloud provider, its own manager runs these.
  const hasNoCloud = flags.some(({ name, value }) => name === "--cloud-provider" && value === "");
  if (!name || (words === OF_CLOUD && !hasNoCloud)) return [];
  const reason = words === OF_CLOUD ? "no cloud provider is set" : why;
  return [{ id: "controller-not-started", entry, fields: { name, ...(reason && { why: reason }) } }];
}

const skipLines = memoize(async (index: RunIndex): Promise<Entry[]> => {
  const files = filesOfComponent(index, "kube-controller-manager");
  return (await index.readEntries({ needles: SKIPPING, files })).entries;
});

function mentions(title: string, name = ""): boolean {
  const words = wordsIn(name.replace(TRADE, "").replace(/^service-lb$/, "load-balancer"));
  return words.length > 0 && new RegExp(String.raw`\b${words.join(String.raw`\W?`)}s?\b`, "i").test(title);
}
