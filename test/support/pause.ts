import type { Pause } from "../../src/analysis/pause";

export const noPause: Pause = async () => {};
