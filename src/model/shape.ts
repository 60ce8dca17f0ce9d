import type { Level, Mark, ShapeId } from "./entry";

/** How often one writer wrote one shape in one file. */
export interface ShapeCount {
  shape: ShapeId;
  level: Level | null;
  node: string | null;
  component: string | null;
  count: number;
  first: Mark;
  last: Mark;
}

/** One shape over a whole run. The entry at `first` gives its words. */
export interface Shape {
  id: ShapeId;
  level: Level | null;
  count: number;
  /** How many files have it. */
  files: number;
  first: Mark;
}
