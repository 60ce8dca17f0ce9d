/** One value that one file gives. */
export interface Setting {
  topic: string;
  component?: string;
  /** How a row of changes names it. Null says only that the topic is known, as an empty list of gates does. */
  name: string | null;
  value: string;
  /** The file or log that gave it. */
  source: string;
}
