import type { RunProfile } from "./comparison";
import type { History } from "./history";

/** The ids of the fields in Kubernetes's failing-test and flaking-test forms, in their order. */
export const ISSUE_FIELDS = ["jobs", "tests", "since", "testgrid", "reason", "additional", "sigs"] as const;

export type IssueField = (typeof ISSUE_FIELDS)[number];

export interface Issue {
  form: "failing" | "flaking";
  title: string;
  /** Markdown. */
  fields: Record<IssueField, string>;
}

/** What a report draws on besides the run's own files. */
export interface IssueContext {
  /** The failure to report, as an index into the run's failures. By default, all that share the first cause. */
  failure?: number;
  history: History | null;
  /** The last run before the failures began. A later pass may have had the fault and been lucky. */
  lastGood: RunProfile | null;
  testgridUrl: string | null;
  /** Web addresses of runs by `job/id`, and of this run's lines by `file:line`. */
  links: Map<string, string>;
}

/** Ways to take one failure elsewhere. */
export interface FailureShortcuts {
  test: string;
  /** For a POSIX shell. Null for a failure that is no test. */
  rerunCommand: string | null;
  /** Words to search an issue tracker for. */
  searchPhrase: string;
  /** The longest stretch of its reason that holds no name, id or number. Null when that is too short to tell. */
  reasonPhrase: string | null;
  triageUrl: string;
}
