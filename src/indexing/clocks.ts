import { type Clock, settle } from "../log/clock";
import { distinct, groupBy, median } from "../model/collections";
import { formatCount } from "../model/format";
import type { RunFile, RunInfo } from "../model/run";
import { asZoneOffset, ZONE_SLACK_MS } from "./clockClues";
import type { Survey } from "./facts";

interface SurveyedFile {
  file: RunFile;
  survey: Survey;
}

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** The reference only picks a year. Rounding it keeps the cache valid when a new file moves it a little. */
const REFERENCE_STEP_MS = 7 * DAY_MS;
/** A log is written before its file's date, so the year to assume puts it within the year up to that date. */
const ASSUMED_AGE_MS = 180 * DAY_MS;
/** A machine whose clock is not yet set reports the epoch. */
const EARLIEST_REAL_TIME = Date.UTC(2010, 0);

/** Settles, from the whole run, what each file's times leave out. */
export function settleClocks(
  info: RunInfo,
  files: readonly SurveyedFile[],
): { clocks: Map<RunFile, Clock>; notes: string[] } {
  const known = info.started ?? info.finished ?? medianDate(files);
  const newest = files.reduce((time, { file }) => Math.max(time, file.modified), 0);
  const reference =
    known === undefined
      ? Math.floor(newest / DAY_MS) * DAY_MS - ASSUMED_AGE_MS
      : Math.round(known / REFERENCE_STEP_MS) * REFERENCE_STEP_MS;
  const utc: Clock = { reference, zoneOffsetMs: 0, bootTime: null };

  const moved: string[] = [];
  const clocks = new Map<RunFile, Clock>();
  for (const machine of groupBy(files, ({ file }) => file.node ?? file).values()) {
    const clues = machine.map(({ survey }) => survey.clockClues);
    // A container keeps its own zone, which is UTC unless it says otherwise.
    const [hostZone] = distinct(machine.map(({ file, survey }) => (file.pod ? null : survey.clockClues.zoneOffsetMs)));
    const [hostBoot] = distinct(clues.map(({ boot }) => boot));
    for (const { file, survey } of machine) {
      const own = survey.clockClues;
      const stated = own.zoneOffsetMs ?? (file.pod ? null : hostZone) ?? zoneOfBuildLog(info, file, survey, utc);
      const zoneOffsetMs = stated ?? zoneOfLateLog(info, file, survey, utc) ?? 0;
      if (stated === null && zoneOffsetMs !== 0) moved.push(file.path);
      const bootTime = settle(own.boot ?? hostBoot ?? null, { ...utc, zoneOffsetMs });
      clocks.set(file, { reference, zoneOffsetMs, bootTime });
    }
  }
  return { clocks, notes: [...(known === undefined ? assumedYear(files, utc) : []), ...movedNote(moved)] };
}

function medianDate(files: readonly SurveyedFile[]): number | undefined {
  const dates = distinct(files.map(({ survey }) => survey.clockClues.dated));
  return median(dates.filter((time) => time > EARLIEST_REAL_TIME));
}

/** A build log is written while the job runs, so one that starts whole hours outside the run keeps local time. */
function zoneOfBuildLog({ started, finished }: RunInfo, file: RunFile, survey: Survey, utc: Clock): number | null {
  const first = file.component === "build-log" ? settle(survey.clockClues.local, utc) : null;
  if (first === null || started === null || finished === null) return null;
  if (first > started - HOUR_MS / 4 && first < finished + HOUR_MS / 4) return null;
  const offset = Math.floor((first - started + ZONE_SLACK_MS) / (HOUR_MS / 2)) * (HOUR_MS / 2);
  return first - offset <= finished ? asZoneOffset(offset) : null;
}

/**
 * A log cannot start hours after the run, so one that seems to keeps local time. It may start at any time in the run,
 * so the zone is known only where just one number of hours takes it there.
 */
function zoneOfLateLog({ started, finished }: RunInfo, file: RunFile, survey: Survey, utc: Clock): number | null {
  const first = file.pod ? null : settle(survey.clockClues.local, utc);
  if (first === null || started === null || finished === null || first < finished + HOUR_MS) return null;
  const [least, most] = [Math.ceil((first - finished) / HOUR_MS), Math.floor((first - started) / HOUR_MS)];
  return least === most ? asZoneOffset(least * HOUR_MS) : null;
}

function movedNote([first, ...more]: readonly string[]): string[] {
  if (first === undefined) return [];
  const others = more.length > 0 ? ` The same holds for ${formatCount(more.length, "more log")}.` : "";
  return [`${first} seems to start hours after the run, so it is read as local time, and moved into the run.${others}`];
}

function assumedYear(files: readonly SurveyedFile[], utc: Clock): string[] {
  const stamp = files.find(({ survey }) => survey.clockClues.local?.clock === "yearless")?.survey.clockClues.local;
  const time = settle(stamp ?? null, utc);
  if (time === null) return [];
  return [`No file states the year, so ${new Date(time).getUTCFullYear()} is assumed from the files' dates.`];
}
