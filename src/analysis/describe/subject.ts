import type { ObjectName } from "../../log/objects/find";
import type { Pod } from "../../model/identity";

export interface Subject extends ObjectName {
  /** For a pod, the holder of the name that is meant. */
  pod?: Pod;
  /** The moment of interest, such as that of a cause. Null stands for the whole run. */
  time: number | null;
}
