import type { Comparison } from "../../model/comparison";
import { formatCount, shortCommit, shorten } from "../../model/format";
import { keyOfPlace } from "../../model/places";
import { shortName } from "../runs/runPaths";
import { group, icon, leadsTo, sentenceNode, type TreeNode } from "../tree/node";

const QUOTE_LENGTH = 600;

/** The tree's row for a run that has a baseline. */
export function comparisonNodes(root: string, comparison: Comparison | null): TreeNode[] {
  if (!comparison) return [];
  const { baseline, newErrors, changes, warnings, notes } = comparison;
  const errorNodes = newErrors.map((error) => ({
    key: keyOfPlace(error),
    label: error.why,
    description: `${shortName(error.file)}:${error.line}`,
    tooltip: () => [error.why, shorten(error.text, QUOTE_LENGTH)],
    tags: ["line"],
    ...leadsTo(root, error),
  }));
  const changeNodes = changes.map(({ what, before, after }) => ({
    key: what,
    label: what,
    description: `${shortCommit(before ?? "not set")} → ${shortCommit(after ?? "not set")}`,
  }));
  return [
    {
      key: "comparison",
      label: "Comparison",
      description: `${newErrors.length} new · ${formatCount(changes.length, "change")} · against ${baseline.name}`,
      icon: icon("git-compare"),
      tags: ["comparison"],
      subject: { root },
      children: () => [
        ...warnings.map((warning) => sentenceNode(warning, "warning")),
        ...group("New errors", errorNodes, { isExpanded: true }),
        ...group("Changes", changeNodes, { isExpanded: true }),
        ...notes.map((note) => sentenceNode(note)),
      ],
    },
  ];
}
