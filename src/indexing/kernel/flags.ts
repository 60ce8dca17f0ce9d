// What the kernel finds of a line. `assembly/headers.ts` has the same values.

/** It has a whole klog or logrus header. No other flag but `HIT` is set without this one. */
export const KNOWN = 1;
/** A warning or worse. */
export const TROUBLE = 2;
export const ERROR = 4;
/** Its stamp is epoch time. Otherwise it has no year. */
export const DATED = 8;
/** Its journal host and unit may differ from those of the last known line. */
export const NEW_WRITER = 32;
/** It may hold one of the literals. */
export const HIT = 64;
