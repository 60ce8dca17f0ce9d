import type { RunIndex } from "../../indexing/runIndex";
import { parseJson } from "../../log/objects/json";
import { itemsAt, textAt, type Value } from "../../log/objects/value";
import { getOrAdd } from "../../model/collections";
import type { Setting } from "./setting";

const MAX_BYTES = 4 << 20;
/** Prow adds these to every job's pod. They name the run, or repeat what the commits say. */
const SET_BY_PROW = /^(?:BUILD_(?:ID|NUMBER)|PROW_JOB_ID|JOB_(?:SPEC|NAME)|PULL_\w+|ENTRYPOINT_OPTIONS)$/;

/** The image, command and environment of the job's own container. */
export function jobSettings(index: RunIndex): Setting[] {
  const [asked] = itemsAt(documentNamed(index, "prowjob.json"), "spec", "pod_spec", "containers");
  if (asked) return settingsOf(asked, commandOf(asked), "the job's container");

  // In the pod, Prow has moved the command into a variable and added others, so it compares only with another pod.
  const [decorated] = itemsAt(documentNamed(index, "podinfo.json"), "pod", "spec", "containers");
  if (!decorated) return [];
  const options = itemsAt(decorated, "env").find((variable) => textAt(variable, "name") === "ENTRYPOINT_OPTIONS");
  const [entrypoint] = parseJson(textAt(options, "value") ?? "").documents;
  return settingsOf(decorated, commandOf(entrypoint ?? decorated), "the job's pod");
}

function settingsOf(container: Value, command: string[], topic: string): Setting[] {
  const options = new Map<string, string[]>();
  const rest: string[] = [];
  for (const word of command) {
    const [, option, value = ""] = /^(--[\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (option === undefined) rest.push(word);
    else getOrAdd(options, option, () => []).push(value);
  }
  const variables = itemsAt(container, "env").filter((variable) => !SET_BY_PROW.test(textAt(variable, "name") ?? ""));
  return [
    { name: "Job image", value: textAt(container, "image") ?? "" },
    { name: "Job command", value: rest.join(" ") },
    ...[...options].map(([option, values]) => ({ name: `Job argument ${option}`, value: values.join(" ") })),
    ...variables.map((variable) => ({
      name: `Job environment ${textAt(variable, "name")}`,
      value: textAt(variable, "value") ?? "",
    })),
  ].map((setting) => ({ ...setting, topic, source: topic }));
}

function commandOf(container: Value): string[] {
  return [...itemsAt(container, "command"), ...itemsAt(container, "args")].map(({ text }) => text ?? "");
}

/** The one nearest to the top, since a step of the job may leave its own. */
function documentNamed(index: RunIndex, name: string): Value | undefined {
  const [file] = index.files
    .filter(({ path, textSize }) => `/${path}`.replace(/\.gz$/, "").endsWith(`/${name}`) && textSize <= MAX_BYTES)
    .sort((a, b) => a.path.length - b.path.length);
  return file && parseJson(index.lines(file.path, 1, file.lines).join("\n")).documents[0];
}
