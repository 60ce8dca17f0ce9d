import { levelNamed } from "../levels";
import { DATE_TIME, dateTimeStamp, epochStamp, TIME } from "../stamps";
import { readFields, renderFields } from "./fields";
import { headerFormat } from "./layer";

const LEVEL = "DEBUG|INFO|WARN|WARNING|ERROR|DPANIC|PANIC|FATAL|CRITICAL";
const GAP = String.raw`(?:\t| {2,})`;
const COLUMN_GAP = new RegExp(GAP);
const FIELDS_START = /[\t ]\{"/;
const SOURCE = /^\S+\.go:\d+$/;

/** `2026-01-02T15:04:05.123Z  ERROR  logger  file.go:1  message  {"key": 1}`. Pasting turns its tabs into spaces. */
export const zapConsole = headerFormat(
  String.raw`\s*(?:(${DATE_TIME})|(\d\.\d+e\+09|\d{10}\.\d+))${GAP}` +
    String.raw`(?:(${LEVEL}|${LEVEL.toLowerCase()})|(?:LEVEL|Level)\(-\d+\))${GAP}`,
  (rest, time, seconds, level) => {
    const fieldsAt = rest.trimEnd().endsWith("}") ? rest.search(FIELDS_START) : -1;
    const columns = (fieldsAt < 0 ? rest : rest.slice(0, fieldsAt)).trim().split(COLUMN_GAP);
    const takeIf = (wanted: (column: string) => boolean): string | undefined =>
      columns.length > 1 && wanted(columns[0] ?? "") ? columns.shift() : undefined;
    const logger = takeIf((column) => !column.includes(" ") && !SOURCE.test(column));
    const source = takeIf((column) => SOURCE.test(column));
    return {
      role: "record",
      rest: renderFields(columns.join(" "), { logger, ...(fieldsAt < 0 ? {} : readFields(rest.slice(fieldsAt))) }),
      stamp: time ? dateTimeStamp(time) : epochStamp(Number(seconds)),
      level: level ? levelNamed(level) : "debug",
      source,
    };
  },
);

/** `2026-01-02 15:04:05.123456 W | `, from etcd before 3.5. */
export const capnslog = headerFormat(String.raw`(${DATE_TIME}) ([CEWNIDT]) \| `, (rest, time, level) => ({
  role: "record",
  rest,
  stamp: dateTimeStamp(time),
  level: levelNamed(level),
}));

/** `2026-01-02 15:04:05.123 [INFO][57] file.go 12: `, from Calico. */
export const calico = headerFormat(
  String.raw`(${DATE_TIME}) \[(${LEVEL})\]\[\d+\] (\S+) (\d+): `,
  (rest, time, level, file, line) => ({
    role: "record",
    rest,
    stamp: dateTimeStamp(time),
    level: levelNamed(level),
    source: `${file}:${line}`,
  }),
);

/** `2026/01/02 15:04:05 process.go:155: `, from Go's own logger, as in kubetest. */
export const goLog = headerFormat(
  String.raw`\s*(\d{4}/\d\d/\d\d ${TIME}) (?:(\S+\.go:\d+): )?`,
  (rest, time, source) => ({ role: "header", rest, stamp: dateTimeStamp(time), source }),
);

/** `update-alternatives 2026-01-02 15:04:05: `, from the `alternatives.log` of a kind node. */
export const alternatives = headerFormat(`update-alternatives (${DATE_TIME}): `, (rest, time) => ({
  role: "record",
  rest,
  stamp: dateTimeStamp(time),
}));

/** `<warn>  [1767366245.1234] `. */
export const networkManager = headerFormat(
  String.raw`<(trace|debug|info|warn|error)> +\[(\d{10}\.\d+)\] `,
  (rest, level, seconds) => ({ role: "record", rest, stamp: epochStamp(Number(seconds)), level: levelNamed(level) }),
);
