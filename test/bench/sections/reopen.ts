import { measure } from "../measure";
import { probeCommand } from "../probeCommand";
import type { Section } from "../section";

/** What is left after a recorded run has been opened and closed 50 times. */
export const reopen: Section = {
  name: "reopen",
  byDefault: true,
  async run({ recordings, scratch }) {
    const argv = await probeCommand("reopenProbe.ts", recordings.failing, scratch);
    return [JSON.parse(measure(1, () => ({ argv })).stdout) as Record<string, string>];
  },
};
