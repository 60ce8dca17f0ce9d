import { grownRun } from "../grownRun";
import type { Section } from "../section";
import { checkFirstCause, columnsOf, measureTriage } from "../triageCommand";

/** What a baseline adds to the triage of the grown run. */
export const compare: Section = {
  name: "compare",
  byDefault: false,
  async run(options) {
    const run = await grownRun(options.recordings, options.bytes);
    const alone = measureTriage(run, options);
    const compared = measureTriage(run, options, ["--baseline", options.recordings.healthy]);
    checkFirstCause([compared.cold, compared.warm], options.recordings.failing, options);
    return Object.entries({
      "triage, cold": alone.cold,
      "triage --baseline, cold": compared.cold,
      "triage, warm": alone.warm,
      "triage --baseline, warm": compared.warm,
    }).map(([command, measured]) => ({ command, ...columnsOf(measured) }));
  },
};
