import type { Stamp } from "../../model/entry";
import { baseName } from "../../model/places";
import {
  bootStamp,
  DATE_TIME,
  dateTimeStamp,
  epochStamp,
  MONTH,
  monthNumber,
  TIME,
  yearlessStamp,
  zonelessStamp,
} from "../stamps";
import { headerFormat, type Layer } from "./layer";

const WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)";
const HOST = String.raw`(?!(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL) )([A-Za-z0-9][\w.-]{0,252})`;
const UNIT = String.raw`([\w(/][\w.@/()\\:-]{0,127}?)`;
const DAEMON = "kubelet|kubenswrapper|hyperkube|containerd|dockerd|crio|etcd|systemd[a-z-]*|kube-[a-z-]+";
/** Two words and a colon may be a sentence, unless there is a process id, a known unit or a host that is no word. */
const NO_SENTENCE = String.raw`(?=[A-Za-z]*[\d._-]|\S+ (?:\S+\]|kernel|${DAEMON}):)`;
const WRITER = String.raw`${NO_SENTENCE}${HOST} ${UNIT}(?:\[(\d+)\])?:(?: |$)`;
/** With no time before it, `items[1]: ` is more likely a field of an object than a process. */
const SURE_UNIT = String.raw`(?:kernel|(?:${DAEMON})\[\d+\]|[a-z][\w.@-]{0,63}\[\d{3,}\]):`;

const COMPONENTS = new Map([
  ["kubenswrapper", "kubelet"],
  ["hyperkube", "kubelet"],
]);

/** `Jan 02 15:04:05.123456 host kubelet[812]: `: the journal's `short` modes, and classic syslog. */
export const journalShort = headerFormat(
  String.raw`(?:<\d+>)?(${MONTH}) +(\d\d?) (${TIME}) ${WRITER}`,
  (rest, month, day, time, host, unit, pid) =>
    journalLayer(rest, yearlessStamp(monthNumber(month), Number(day), time), host, unit, pid),
);

/** `short-iso`, `short-full` and rsyslog's default. A zone's abbreviation is ambiguous, so only UTC counts. */
export const journalDated = headerFormat(
  String.raw`(?:${WEEKDAY} |(?=\S+T\S+[+-]\d\d:?\d\d ))(${DATE_TIME})(?: [A-Z]{3,5}| [+-]\d\d)? ${WRITER}`,
  (rest, time, host, unit, pid) => journalLayer(rest, dateTimeStamp(time), host, unit, pid),
);

/** `short-unix`. */
export const journalUnix = headerFormat(String.raw`(\d{10}\.\d+) ${WRITER}`, (rest, seconds, host, unit, pid) =>
  journalLayer(rest, epochStamp(Number(seconds)), host, unit, pid),
);

/** `short-monotonic`. Only the process id tells it from a line of dmesg. */
export const journalMonotonic = headerFormat(
  String.raw`\[ *(\d{1,9}\.\d{6})\] (?=\S+ \S+\[\d+\]:)${WRITER}`,
  (rest, seconds, host, unit, pid) => journalLayer(rest, bootStamp(seconds), host, unit, pid),
);

/** What is left of a journal line after another layer took its time, or a person cut it off. */
export const journalUndated = headerFormat(String.raw`(?=\S+ ${SURE_UNIT})${WRITER}`, (rest, host, unit, pid) =>
  journalLayer(rest, null, host, unit, pid),
);

/** `kubelet[812]: `, as on a serial console, or a daemon's bare name before its own header. */
export const journalUnitOnly = headerFormat(
  String.raw`(?=${SURE_UNIT} |(?:${DAEMON}|docker):? (?:time="|[IWEF]\d{4} \d))${UNIT}(?:\[(\d+)\])?:? `,
  (rest, unit, pid) => journalLayer(rest, null, "", unit, pid),
);

/** RFC 5424: `<30>1 2026-01-02T15:04:05Z host kubelet 812 - - `. */
export const syslog = headerFormat(
  String.raw`(?:<\d+>1 )?(${DATE_TIME}) ${HOST} (\S+) (\d+|-) \S+ (?:-|\[[^\]]*\]) {1,2}`,
  (rest, time, host, unit, pid) => journalLayer(rest, dateTimeStamp(time), host, unit, pid),
);

/** `[  123.456789] `: dmesg or a serial console. An inner layer may name a unit. */
export const sinceBoot = headerFormat(
  String.raw`(?:<\d+>|[a-z]+ *: ?[a-z]+ *: )?\[ *(\d{1,9}\.\d{3,9})\](?:\[ *[TC]\d+\])?(?: |$)`,
  (rest, seconds) => ({ role: "carrier", rest, stamp: bootStamp(seconds), component: "kernel" }),
);

/** `[Fri Jan  2 15:04:05 2026] `, from `dmesg -T`. */
export const dmesgDated = headerFormat(
  String.raw`(?:[a-z]+ *: ?[a-z]+ *: )?\[${WEEKDAY} (${MONTH}) +(\d\d?) (${TIME}) (\d{4})\](?: |$)`,
  (rest, month, day, time, year) => ({
    role: "carrier",
    rest,
    stamp: zonelessStamp(Number(year), monthNumber(month), Number(day), time),
    component: "kernel",
  }),
);

/** `[Jan 2 15:04] ` on a minute's first line and `[  +0.000123] ` on the others, from `dmesg -H`. */
export const dmesgHuman = headerFormat(
  String.raw`\[(?:(${MONTH}) ?(\d\d?) (\d\d:\d\d)| *\+\d+\.\d{6})\](?: |$)`,
  (rest, month, day, minute) => ({
    role: "carrier",
    rest,
    stamp: month ? yearlessStamp(monthNumber(month), Number(day), `${minute}:00`) : null,
    component: "kernel",
  }),
);

/** The component that a unit or program name stands for. */
export function componentOfUnit(unit: string): string {
  const name = baseName(unit).replace(/\.service$/, "");
  return COMPONENTS.get(name) ?? name;
}

function journalLayer(rest: string, stamp: Stamp | null, host: string, unit: string, pid: string): Layer {
  return { role: "carrier", rest, stamp, host, component: componentOfUnit(unit), stream: pid };
}
