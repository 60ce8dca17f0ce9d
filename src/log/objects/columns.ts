/** One line of a table, by column name. A cell that is empty or reads `<none>` is left out. */
export type Row = Partial<Record<string, string>>;

const COLUMN_NAME = /\S+( \S+)*/g;
const NO_VALUE = /^(<(none|unknown|nil)>)?$/;

/** Returns a reader for the rows under a header. Cells may hold spaces or be empty, so they are cut by position. */
export function rowReader(header: string): (line: string) => Row {
  const columns = [...header.matchAll(COLUMN_NAME)].map((match) => ({
    name: match[0].toUpperCase(),
    start: match.index,
  }));
  return (line) => {
    const isAligned = !line.includes("\t") && columns.every(({ start }) => (line[start - 1] ?? " ") === " ");
    // `kubectl get --watch` widens its columns as it goes, and a table pasted through a spreadsheet has tabs.
    const loose = isAligned ? null : line.trim().split(/\t| {2,}/);
    const row: Row = {};
    columns.forEach(({ name, start }, position) => {
      const end = columns[position + 1]?.start;
      const looseCell = end === undefined ? loose?.slice(position).join("  ") : loose?.[position];
      const cell = (loose ? (looseCell ?? "") : line.slice(start, end)).trim();
      if (!NO_VALUE.test(cell)) row[name] = cell;
    });
    return row;
  };
}
