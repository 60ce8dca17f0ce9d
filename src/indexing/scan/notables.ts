import { timeOrNull } from "./shapeTable";

/** An entry that a question may want parsed: where it is, and enough to count it without that. */
export interface Notable {
  offset: number;
  length: number;
  line: number;
  time: number | null;
  /** Its row in the part's table of shapes. */
  row: number;
  /** Equal for the entries of one row that hold the same literals. */
  variant: number;
  /** Equal for exact repeats of a message in one row. */
  hash: number;
}

/** Why an entry is notable. */
export const FOR_EPISODES = 1;
export const FOR_TIES = 2;

const COLUMNS = 6;
const ROLES = 4;
const ROWS = 1 << 15;

/** Lists the warnings, errors, possible signature matches and ties of a part, with no object for each. */
export class NotableList {
  episodes = 0;
  ties = 0;
  #values = new Float64Array(COLUMNS * 64);
  #length = 0;

  add(roles: number, notable: Notable): void {
    if (this.#length === this.#values.length) {
      const grown = new Float64Array(this.#length * 4);
      grown.set(this.#values);
      this.#values = grown;
    }
    const [values, at] = [this.#values, this.#length];
    values[at] = (notable.variant * ROWS + notable.row) * ROLES + roles;
    values[at + 1] = notable.time ?? NaN;
    values[at + 2] = notable.offset;
    values[at + 3] = notable.length;
    values[at + 4] = notable.line;
    values[at + 5] = notable.hash + notable.row;
    this.#length += COLUMNS;
    if ((roles & FOR_EPISODES) !== 0) this.episodes++;
    if ((roles & FOR_TIES) !== 0) this.ties++;
  }

  finish(): Float64Array {
    return this.#values.subarray(0, this.#length);
  }
}

/** Visits the notables that have a role, and that lie between two times or have none. */
export function eachNotable(
  values: Float64Array,
  role: number,
  { from, to } = { from: -Infinity, to: Infinity },
  visit: (notable: Notable) => void,
): void {
  for (let at = 0; at < values.length; at += COLUMNS) {
    const packed = values[at] ?? 0;
    const time = values[at + 1] ?? NaN;
    if ((packed & role) === 0 || time < from || time > to) continue;
    const variant = Math.floor(packed / ROLES);
    visit({
      offset: values[at + 2] ?? 0,
      length: values[at + 3] ?? 0,
      line: values[at + 4] ?? 0,
      time: timeOrNull(time),
      row: variant % ROWS,
      variant,
      hash: values[at + 5] ?? 0,
    });
  }
}
