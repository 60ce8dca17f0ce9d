import { Command } from "commander";
import { description, version } from "../../package.json";
import { addClearCache } from "./commands/clearCache";
import { addDescribe } from "./commands/describe";
import { addDigest } from "./commands/digest";
import { addExplain } from "./commands/explain";
import { addFetch } from "./commands/fetch";
import { addGitHub } from "./commands/github";
import { addHistory } from "./commands/history";
import { addMcp } from "./commands/mcp";
import { addMerge } from "./commands/merge";
import { addRelated } from "./commands/related";
import { addRuns } from "./commands/runs";
import { addSearch } from "./commands/search";
import { addShow } from "./commands/show";
import { addSource } from "./commands/source";
import { addTrace } from "./commands/trace";
import { addTriage } from "./commands/triage";
import { examples } from "./options";
import { printable } from "./terminal";

const COMMANDS = [
  addTriage,
  addRelated,
  addShow,
  addExplain,
  addTrace,
  addDescribe,
  addSource,
  addMerge,
  addSearch,
  addFetch,
  addRuns,
  addHistory,
  addDigest,
  addMcp,
  addGitHub,
  addClearCache,
];

const FURTHER_HELP = `
A <run> is a folder, a single file, an archive, or a Prow or gs:// link.
Exit codes: 0 it answered, whatever it found; 1 it could not; 2 wrong usage.`;

export function program(): Command {
  const root = new Command("prowlens")
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
    .addHelpText(
      "after",
      examples(
        "triage https://prow.k8s.io/view/gs/kubernetes-ci-logs/logs/<job>/<id>",
        "related ./run build-log.txt:412",
        "trace ./run kube-system/coredns-0",
      ) + `\n${FURTHER_HELP}`,
    );
  for (const addCommand of COMMANDS) addCommand(root);
  return root;
}
