import { levelNamed } from "../levels";
import { MONTH, monthNumber, TIME, yearlessStamp, zonelessStamp } from "../stamps";
import { headerFormat, type Layer } from "./layer";

const GINKGO_TIME = new RegExp(String.raw` @ (\d\d)/(\d\d)/(\d\d) (${TIME})(?= \(\S+\)$|\s*$)`);

/** `Jan  2 15:04:05.123: INFO: `, from the Kubernetes e2e framework. */
export const e2e = headerFormat(
  String.raw`\s*(${MONTH}) +(\d\d?) (${TIME}): (INFO|WARN|WARNING|ERROR|FAIL):(?: |$)`,
  (rest, month, day, time, level) => ({
    role: "record",
    rest,
    stamp: yearlessStamp(monthNumber(month), Number(day), time),
    level: levelNamed(level),
  }),
);

/** `STEP: text @ 01/02/26 15:04:05.12`. Ginkgo ends a line with its time. */
export function ginkgo(text: string): Layer | null {
  const match = GINKGO_TIME.exec(text);
  if (!match) return null;
  const [whole, month, day, year, time = ""] = match;
  return {
    role: "remark",
    rest: (text.slice(0, match.index) + text.slice(match.index + whole.length)).trim(),
    stamp: zonelessStamp(2000 + Number(year), Number(month), Number(day), time),
  };
}

/** `    sync.go:12: W0102 15:04:05.123456] `, from ktesting. Unlike bootstrap.py's, its letter is a level. */
export const ktesting = headerFormat(
  String.raw`\s+(?:(\S+\.go:\d+): )?([IWEF])(\d\d)(\d\d) (\d\d:\d\d:\d\d\.\d{6})\](?: |$)`,
  (rest, source, level, month, day, time) => ({
    role: "record",
    rest,
    stamp: yearlessStamp(Number(month), Number(day), time),
    level: levelNamed(level),
    source,
  }),
);

/** `Jan 02 15:04:05.123 - 30s E `, as openshift-tests replays what its monitor saw. */
export const monitoredEvent = headerFormat(
  String.raw`(${MONTH}) (\d\d) (\d\d:\d\d:\d\d\.\d{3})(?: - \S+)? +([IWE]) `,
  (rest, month, day, time, level) => ({
    role: "record",
    rest,
    stamp: yearlessStamp(monthNumber(month), Number(day), time),
    level: levelNamed(level),
  }),
);

/** `    file_test.go:12: `, from `t.Log`, where it stands before a header with a time. */
export const goTestLog = headerFormat(
  String.raw`\s+(\S+\.go:\d+): (?=[IWEF]\d{4} |\d{4}[-/]\d\d[-/]\d\d[T ])`,
  (rest, source) => ({ role: "header", rest, source }),
);

/** `+++ [0102 15:04:05] ` or `!!! [0102 15:04:05] `, from Kubernetes's build scripts. The marks stay in the message. */
export const kubeScript = headerFormat(
  String.raw`(?=(?:\+\+\+|!!!) \[(\d\d)(\d\d) (${TIME})\] )`,
  (rest, month, day, time) => ({ role: "remark", rest, stamp: yearlessStamp(Number(month), Number(day), time) }),
);
