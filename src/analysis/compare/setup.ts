import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd } from "../../model/collections";
import type { SetupTopic } from "../../model/comparison";
import { jobSettings } from "./jobSettings";
import { loggedSettings } from "./loggedSettings";
import { recordedVersions } from "./versions";
import { volatileMask } from "./volatile";

/** How a run was set up: versions, gates, flags and the job's own container, without what differs in every run. */
export async function setupOf(index: RunIndex): Promise<Map<string, SetupTopic>> {
  const mask = volatileMask(index);
  const topics = new Map<string, SetupTopic>();
  const sources = new Map<string, Set<string>>();
  const all = [...recordedVersions(index), ...jobSettings(index), ...(await loggedSettings(index))];
  for (const { topic, component = null, name, value, source } of all) {
    const settings = topics.get(topic)?.settings ?? new Map<string, string[]>();
    const sourcesSoFar = getOrAdd(sources, topic, () => new Set()).add(source);
    topics.set(topic, { component, sources: sourcesSoFar.size, settings });
    if (name !== null) settings.set(name, [...new Set([...(settings.get(name) ?? []), mask(value)])].sort());
  }
  return topics;
}
