/** The telling line of an entry. `time` is ISO 8601 in UTC. */
export interface Place {
  file: string;
  line: number;
  time: string | null;
  text: string;
  /** What to show in place of `text`, where that is the XML or JSON of a report. */
  quote?: string;
}

export interface Evidence extends Place {
  signature: string | null;
  why: string;
}
