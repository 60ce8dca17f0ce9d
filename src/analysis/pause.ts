/** Awaited often by slow work. It lets other work in, and throws once this work is cancelled. */
export type Pause = () => Promise<void>;
