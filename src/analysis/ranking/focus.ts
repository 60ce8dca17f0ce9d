import type { Entity, Mark, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { TieName } from "./weights";

/** When and where a failure or a line is. Clues are gathered around it. */
export interface Setting {
  window: TimeWindow;
  /** Closest first. */
  pods: ReadonlyMap<Pod, TieName>;
  /** The nodes that it names, then those of its pods. With none, every node is looked at. */
  nodes: ReadonlyMap<string, TieName>;
  /** The namespaces that belong to it alone. */
  namespaces: readonly string[];
  /** The objects and images that it names. */
  entities: readonly Entity[];
  /** A line has none. */
  attempt?: Attempt;
}

/** What a failure or a line is about, and what it needed. Clues are scored against it. */
export interface Focus extends Setting {
  at: Mark;
  /** What is known to be wrong: conditions, and the id of its signature. */
  conditions: ReadonlySet<string>;
  /** A failure's message, and the words in it and in its test's title that tell what it is about. */
  words: string;
  topic: ReadonlySet<string>;
  /** Its test's whole title, with the tags that name the features under test. */
  title: string;
  /** A step of the job, such as bringing the cluster up, does not recover from a fault as a running cluster does. */
  isStep: boolean;
  /** Whether a passing run has an episode like this one. Undefined where it lacks the log to tell. */
  inBaseline?: InBaseline;
}

export type InBaseline = (episode: Episode) => boolean | undefined;
