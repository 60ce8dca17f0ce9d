import { templateOf } from "../../log/template";
import type { RawEntry, ShapeId } from "../../model/entry";
import { isProblem } from "../../model/levels";
import { quickHash } from "../hash";

export function shapeOf({ level, source, message }: RawEntry): ShapeId {
  if (isProblem(level) || level === null) return quickHash(`${source} ${templateOf(message)}`);
  return quickHash(source ?? templateOf(message).split(" ", 4).join(" "));
}
