import { isoStamp } from "./lines";
import type { FailureFacts } from "./facts";
import type { Sighting } from "./place";

/** Steps and reports that look at what is left once the job's work is over. */
const AFTER_THE_WORK =
  /(?:^|[/_-])(?:gather|deprovision|teardown|symptoms|e2e_analysis|risk-analysis|install_status|junit_install)(?:[/_.-]|$)/;
const TIME_IN_NAME = /(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)\.xml$/;
/** ci-operator keeps the files of the step `<test>-<step>` in `artifacts/<test>/<step>/`. */
const STEP_FOLDER = /^artifacts\/([^/]+)\/([^/]+)\//;

/** Marks the failures that a step reported which did not fail the job. */
export function markIncidental(sightings: readonly Sighting[], files: readonly FailureFacts[]): Sighting[] {
  const steps = files.filter(({ file }) => file === "build-log.txt").flatMap(({ sections }) => sections);
  const failed = steps.filter(({ depth, status }) => depth === 0 && status === "failed");
  const lastFailure = Math.max(...failed.map(({ span }) => (span.to?.clock === "absolute" ? span.to.ms : Infinity)));
  const isIncidental = (file: string): boolean => {
    const step = STEP_FOLDER.exec(file)?.slice(1).join("-");
    if (failed.length > 0 && steps.some(({ name }) => name === step) && !failed.some(({ name }) => name === step))
      return true;
    const written = isoStamp(TIME_IN_NAME.exec(file)?.[0].replace(TIME_IN_NAME, "$1-$2-$3T$4:$5:$6Z"));
    return AFTER_THE_WORK.test(file) || (failed.length > 0 && written !== null && written.ms > lastFailure);
  };
  const incidental = new Set(files.map(({ file }) => file).filter(isIncidental));
  return sightings.map((sighting) => (incidental.has(sighting.file) ? { ...sighting, incidental: true } : sighting));
}
