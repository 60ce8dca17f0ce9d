import { grownRun, type Shape } from "../grownRun";
import type { Section } from "../section";
import { checkFirstCause, columnsOf, measureTriage } from "../triageCommand";

const SHAPES: [Shape, string][] = [
  ["huge", "one huge file"],
  ["many", "5,000 small nodes"],
  ["gzip", "gzipped"],
];

/** The same amount of text in other shapes. */
export const shapes: Section = {
  name: "shapes",
  byDefault: true,
  async run(options) {
    const rows = [];
    for (const [shape, run] of SHAPES) {
      const { cold, warm } = measureTriage(await grownRun(options.recordings, options.bytes, shape), options);
      checkFirstCause([cold, warm], options);
      rows.push({ run, cache: "cold", ...columnsOf(cold) }, { run, cache: "warm", ...columnsOf(warm) });
    }
    return rows;
  },
};
