import { words as wordsIn } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { memoize } from "../../model/memo";
import type { Focus } from "../ranking/focus";
import { filesOfComponent } from "../runFiles";
import type { Clue } from "./clue";
import { inferredClue } from "./inferred";

const COMPONENTS = ["kube-apiserver", "kube-controller-manager", "kube-scheduler"];
/** Each flag, and how it names what it turns off. */
const OFF_IN = new Map([
  ["--feature-gates", /(\w+)=false/g],
  ["--controllers", /(?<![\w-])-([\w-]+)/g],
  ["--disable-admission-plugins", /(\w+)/g],
]);
const OWNER_TAG = /\[sig-[^\]]*\]/g;
const WANTS_IT_OFF = /\b(?:disabled|off|without)\b/i;
/** A program lists its flags within this many lines of its start. */
const FIRST_LINES = 100;

/** The gates, controllers and admission plugins that the control plane runs without, and that a test's title names. */
export async function switchedOff(index: RunIndex, { title, window, namespaces }: Focus): Promise<Clue[]> {
  if (title === "" || WANTS_IT_OFF.test(title)) return [];
  // A program that starts again lists its flags again.
  const inForce = (await listingsOf(index)).flatMap((all) => all.findLast(({ time }) => (time ?? 0) < window.to) ?? []);
  return inForce.flatMap((entry) => {
    const [, flag = "", value = ""] = /^FLAG: (\S+?)="(.*)"/.exec(entry.message) ?? [];
    const pattern = OFF_IN.get(flag);
    return [...(pattern ? value.matchAll(pattern) : [])].flatMap(([, name = ""]) => {
      if (!mentions(title.replace(OWNER_TAG, ""), name)) return [];
      return inferredClue(index, "feature-switched-off", {
        mark: entry,
        until: window.to,
        node: entry.node,
        component: entry.component,
        entities: namespaces.map((namespace) => ({ kind: "namespace", value: namespace })),
        fields: { flag, name },
      });
    });
  });
}

function mentions(title: string, name: string): boolean {
  const words = wordsIn(name.replace(/-controller$/, ""));
  return words.length > 0 && new RegExp(String.raw`\b${words.join(String.raw`\W?`)}s?\b`, "i").test(title);
}

/** For each flag of each log, the lines that give it. */
const listingsOf = memoize(async (index: RunIndex): Promise<(readonly Entry[])[]> => {
  const needles = [...OFF_IN.keys()].map((flag) => `FLAG: ${flag}=`);
  const read = async (file: string): Promise<(readonly Entry[])[]> => {
    const listing = index
      .shapesIn(file)
      .find(({ first }) => first.line <= FIRST_LINES && index.entryAt(file, first.line)?.message.startsWith("FLAG: "));
    if (!listing) return [];
    const window = { from: listing.first.time ?? 0, to: listing.last.time ?? 0 };
    return [...(await index.readEntries({ needles, files: [file], window })).by.values()];
  };
  return (await Promise.all(COMPONENTS.flatMap((component) => filesOfComponent(index, component)).map(read))).flat();
});
