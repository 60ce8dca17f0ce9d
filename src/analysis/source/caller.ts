import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import type { LineRef } from "../../model/entry";
import type { Caller, Revision } from "../../model/source";
import { recordedVersions } from "../compare/versions";
import { requireFile } from "../navigation/requireFile";
import { BARE_PATH, GO_LOCATION } from "../navigation/sourceLinks";
import { checkoutsOf } from "./checkouts";

const OF_KUBERNETES = /^(?:kubelet|kubeadm|kube-(?:apiserver|controller-manager|scheduler|proxy))$/;
const MOST_MESSAGE_LENGTH = 2000;

/** What the header of a line's entry says of the code that wrote it. */
export function callerAt(index: RunIndex, { file, line }: LineRef): Caller {
  const { lines } = requireFile(index, file);
  if (line > lines) throw new Error(`${file} has no line ${line}: it ends at line ${lines}.`);
  const entry = index.entryAt(file, line);
  const texts = [line, entry?.startLine ?? line].map((one) => stripAnsi(index.lines(file, one, one)[0] ?? ""));
  const [found] = texts.flatMap((text) => [...text.matchAll(GO_LOCATION)].slice(0, 1));
  const [whole = "", path = "", number] = found ?? [];
  if (!found) throw new Error(`${file}:${line} does not name the Go file that wrote it.`);

  const rest = found.input.slice(found.index + whole.length);
  // klog and `go test` put the message right after the location. Other loggers have a field for it.
  const message = /^[\]:] /.test(rest) ? rest.slice(2) : (entry?.message ?? "");
  const component = entry?.component ?? "";
  return {
    // A whole path begins with folders of the machine that built the program.
    path: BARE_PATH.test(path) ? path : path.split("/").slice(-2).join("/"),
    line: Number(number),
    message: message.slice(0, MOST_MESSAGE_LENGTH),
    hints:
      component === "build-log"
        ? ["test", "e2e", "framework"]
        : component
            .replace(/^kube-/, "")
            .split("-")
            .filter(Boolean),
    revisions: revisionsOf(index, component),
  };
}

function revisionsOf(index: RunIndex, component: string): Revision[] {
  const known = checkoutsOf(index.info).flatMap(({ at }) => at ?? []);
  const isKubernetes = ({ repository }: Revision): boolean => repository === "kubernetes/kubernetes";
  // A job that tests another project runs a release, which only its nodes report.
  const revision = known.some(isKubernetes)
    ? undefined
    : recordedVersions(index).find(({ name }) => name === "Kubelet version")?.value;
  const reported = checkoutsOf({ ...index.info, repos: [], revision: revision ?? null }).flatMap(({ at }) => at ?? []);
  const all = uniqBy([...known, ...reported], ({ repository }) => repository);
  return OF_KUBERNETES.test(component) ? all.filter(isKubernetes) : all;
}
