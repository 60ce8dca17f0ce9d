import { words as wordsIn } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { memoize } from "../memo";
import type { Focus } from "../ranking/focus";
import { filesOfComponent } from "../runFiles";
import type { Clue } from "./clue";
import { INFERRED, inferredClue } from "./inferred";

interface Switch {
  entry: Entry;
  flag: string;
  name: string;
  /** Its name in any spelling. */
  mention: RegExp;
}

const COMPONENTS = ["kube-apiserver", "kube-controller-manager", "kube-scheduler"];
/** Each flag, and how it names what it turns off. */
const OFF_IN = new Map([
  ["--feature-gates", /(\w+)=false/g],
  ["--runtime-config", /([\w./]+)=false/g],
  ["--controllers", /(?<![\w-])-([\w-]+)/g],
  ["--disable-admission-plugins", /(\w+)/g],
]);
/** A test does not repeat these parts of a name. */
const SUFFIX = /-controller$|(?:\.k8s\.io)?\/.*/;
/** A program lists its flags before it has logged more kinds of line than this. */
const FIRST_SHAPES = 10;

/** The gates, APIs, controllers and admission plugins that the control plane runs without, and that a failure names. */
export async function switchedOff(index: RunIndex, { title, window, namespaces }: Focus): Promise<Clue[]> {
  const named = (await switchesOf(index)).filter(
    ({ entry, mention }) => (entry.time ?? 0) < window.to && mention.test(title),
  );
  return named.flatMap(({ entry, flag, name }) =>
    inferredClue(index, INFERRED.switchedOff, {
      mark: entry,
      until: window.to,
      node: entry.node,
      component: entry.component,
      entities: namespaces.map((value) => ({ kind: "namespace", value })),
      fields: { flag, name },
    }),
  );
}

const switchesOf = memoize(async (index: RunIndex): Promise<Switch[]> => {
  const files = COMPONENTS.flatMap((component) => filesOfComponent(index, component));
  const entries = await Promise.all(files.map((file) => lastFlagsIn(index, file)));
  return entries.flat().flatMap(switchesIn);
});

/** A program that starts again lists them again. */
async function lastFlagsIn(index: RunIndex, file: string): Promise<Entry[]> {
  const listing = index
    .shapesIn(file)
    .slice(0, FIRST_SHAPES)
    .find(({ first }) => index.entryAt(file, first.line)?.message.startsWith("FLAG: "));
  if (!listing) return [];
  const needles = [...OFF_IN.keys()].map((flag) => `FLAG: ${flag}=`);
  const window = { from: listing.first.time ?? 0, to: listing.last.time ?? 0 };
  const { by } = await index.readEntries({ needles, files: [file], window });
  return needles.flatMap((needle) => by.get(needle)?.at(-1) ?? []);
}

function switchesIn(entry: Entry): Switch[] {
  const [, flag = "", value = ""] = /^FLAG: (\S+?)="(.*)"/.exec(entry.message) ?? [];
  const pattern = OFF_IN.get(flag);
  return [...(pattern ? value.matchAll(pattern) : [])].flatMap(([, name = ""]) => {
    const words = wordsIn(name.replace(SUFFIX, ""));
    // `api/all` and `api/beta` stand for whole sets.
    if (words.length === 0 || name.startsWith("api/")) return [];
    return { entry, flag, name, mention: new RegExp(String.raw`\b${words.join(String.raw`\W?`)}s?\b`, "i") };
  });
}
