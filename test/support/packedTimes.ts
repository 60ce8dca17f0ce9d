// The times of day are a third of a packed tar. Taken out and kept as differences, they are much less.
import { stepBytes, stepReader } from "./steps";

const TIME = /\d\d:\d\d:\d\d\.\d{6}/g;
const NO_TIME = "00:00:00.000000";
/** Each kind of difference has its own spread, and so packs best among its like. */
const [ALONE, WRITTEN, JOURNALLED, FURTHER, KINDS] = [0, 1, 2, 3, 4];

/** Gives the time at this place of a line, from its kind and the time that it is near. */
type Step = (place: number, kind: number, near: number) => number;

/** Steps through one line's times after another's. The journal's comes first, but follows from the writer's. */
function timeWalker(): (count: number, step: Step) => number[] {
  let [written, journalled] = [0, 0];
  return (count, step) => {
    if (count === 0) return [];
    if (count === 1) return [(written = step(0, ALONE, written))];
    written = step(1, WRITTEN, written);
    const times = [(journalled = step(0, JOURNALLED, Math.max(journalled, written))), written];
    while (times.length < count) times.push(step(times.length, FURTHER, times[times.length - 1]));
    return times;
  };
}

export function withoutTimes(text: string): { rest: string; times: Buffer } {
  const steps = Array.from({ length: KINDS }, (): number[] => []);
  const walk = timeWalker();
  for (const line of text.split("\n")) {
    const times = (line.match(TIME) ?? []).map((time) => Number(time.replace(/\D/g, "")));
    walk(times.length, (place, kind, near) => (steps[kind].push(times[place] - near), times[place]));
  }
  return { rest: text.replace(TIME, NO_TIME), times: stepBytes(...steps) };
}

export function withTimes(text: string, times: Buffer): string {
  const nextStep = stepReader(times, KINDS);
  const walk = timeWalker();
  const spell = (time: number) => `${time}`.padStart(12, "0").replace(/(..)(..)(..)/, "$1:$2:$3.");
  const lines = text.split("\n").map((line) => {
    const [first, ...parts] = line.split(TIME);
    const times = walk(parts.length, (_, kind, near) => near + nextStep(kind));
    return first + parts.map((part, place) => spell(times[place]) + part).join("");
  });
  return lines.join("\n");
}
