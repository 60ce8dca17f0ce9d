import { levelNamed } from "../levels";
import { TIME, yearlessStamp } from "../stamps";
import { headerFormat } from "./layer";

/** `E0102 15:04:05.123456    4242 kubelet.go:77] `. The e2e framework indents it, and some builds drop the id. */
export const klog = headerFormat(
  String.raw`\s*([IWEF])(\d\d)(\d\d) (${TIME}) +(?:\d+ +)?([^\s\]]+:\d+)\](?: |$)`,
  (rest, level, month, day, time, source) => ({
    role: "record",
    rest,
    stamp: yearlessStamp(Number(month), Number(day), time),
    level: levelNamed(level),
    source,
  }),
);

/** `W0102 15:04:05.123] `. Its letter only says which stream the child wrote to, except in the script's own errors. */
export const bootstrap = headerFormat(
  String.raw`([IWEF])(\d\d)(\d\d) (${TIME})\](?: |$)`,
  (rest, letter, month, day, time) => ({
    role: "carrier",
    rest,
    stamp: yearlessStamp(Number(month), Number(day), time),
    level: letter === "E" || letter === "F" ? levelNamed(letter) : null,
    stream: letter,
  }),
);
