import type { Level, Stamp } from "../../model/entry";
import { stripAnsi } from "../ansi";
import { levelNamed } from "../levels";
import { dateTimeStamp, epochStamp } from "../stamps";
import { asFields, asText, type Fields, readFields, renderFields } from "./fields";
import { componentOfUnit } from "./journal";
import type { Layer } from "./layer";

const OPENING = /^\s*\{ ?"/;
const TIME_KEYS = ["ts", "time", "timestamp", "@timestamp"];
const LEVEL_KEYS = ["level", "severity", "lvl"];
const MESSAGE_KEYS = ["msg", "message"];
const SOURCE_KEYS = ["caller", "file"];
const SYSLOG_PRIORITIES: Level[] = ["fatal", "fatal", "fatal", "error", "warning", "info", "info", "debug"];

/** One JSON object on a line. Its keys tell who wrote it. */
export function json(text: string): Layer | null {
  if (!OPENING.test(text)) return null;
  const fields = readFields(text);
  return docker(fields) ?? journal(fields) ?? goTest(fields) ?? audit(fields) ?? structured(fields);
}

function docker({ log, stream, time }: Fields): Layer | null {
  if (typeof log !== "string" || typeof stream !== "string") return null;
  const stamp = dateTimeStamp(asText(time));
  return { role: "carrier", rest: payload(log), stamp, stream, partial: !log.endsWith("\n") };
}

function journal(fields: Fields): Layer | null {
  if (!("__REALTIME_TIMESTAMP" in fields)) return null;
  const { MESSAGE: message, SYSLOG_IDENTIFIER: identifier, _COMM: command, _SYSTEMD_UNIT: unit } = fields;
  return {
    role: "carrier",
    // The journal writes a message that holds control characters as an array of bytes.
    rest: payload(Array.isArray(message) ? decode(message) : asText(message)),
    stamp: epochStamp(Number(asText(fields.__REALTIME_TIMESTAMP))),
    level: SYSLOG_PRIORITIES[Number.parseInt(asText(fields.PRIORITY))],
    host: asText(fields._HOSTNAME),
    component: componentOfUnit(asText(identifier) || asText(command) || asText(unit)),
    stream: asText(fields._PID),
  };
}

function goTest({ Time: time, Action: action, Output: output, Test: test }: Fields): Layer | null {
  if (typeof action !== "string" || typeof output !== "string") return null;
  return { role: "carrier", rest: payload(output), stamp: dateTimeStamp(asText(time)), stream: asText(test) };
}

function audit(fields: Fields): Layer | null {
  const { auditID, verb, requestURI, userAgent, stage } = fields;
  if (typeof auditID !== "string" || typeof requestURI !== "string") return null;
  const { code, message } = asFields(fields.responseStatus) ?? {};
  const user = asFields(fields.user)?.username;
  // The keys are those of the API server's request log. A create names its object only in `objectRef`.
  const request = { verb, URI: requestURI, resp: code, user, userAgent, objectRef: fields.objectRef, err: message };
  return {
    role: "remark",
    rest: renderFields("audit", { ...request, stage, auditID }),
    stamp: stampOf(fields.stageTimestamp ?? fields.requestReceivedTimestamp ?? fields.timestamp),
    level: typeof code === "number" ? levelOfStatus(code) : "info",
    component: "kube-apiserver",
  };
}

/** zap, klog, logrus and slog. */
function structured(fields: Fields): Layer | null {
  const keys = [TIME_KEYS, LEVEL_KEYS, MESSAGE_KEYS, SOURCE_KEYS].map((names) => names.find((name) => name in fields));
  const [time, level, message, source] = keys.map((key) => (key === undefined ? undefined : fields[key]));
  const stamp = stampOf(time);
  if (!stamp && (message === undefined || level === undefined)) return null;
  return {
    role: "record",
    rest: renderFields(payload(asText(message)), fields, [...keys, "v"]),
    stamp,
    level: typeof level === "string" ? namedOrVerbose(level) : klogLevel(fields),
    source: asText(source),
  };
}

/** zapr spells a verbosity as `Level(-2)`. */
function namedOrVerbose(level: string): Level | null {
  return /^level\(-\d+\)$/i.test(level) ? "debug" : levelNamed(level);
}

/** klog's JSON has no level: info has a verbosity, and an error has none. */
function klogLevel(fields: Fields): Level | null {
  if ("v" in fields) return "info";
  return typeof fields.ts === "number" && ("caller" in fields || "err" in fields) ? "error" : null;
}

/** Clients meet 404 and 409 all day, so only a refusal is a warning. */
function levelOfStatus(code: number): Level {
  if (code >= 500) return "error";
  return [401, 403, 429].includes(code) ? "warning" : "info";
}

function stampOf(time: unknown): Stamp | null {
  return typeof time === "number" ? epochStamp(time) : dateTimeStamp(asText(time));
}

function payload(text: string): string {
  return stripAnsi(text).replace(/\r?\n$/, "");
}

function decode(bytes: unknown[]): string {
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => (typeof byte === "number" ? byte : 0)));
}
