import assert from "node:assert/strict";
import fc from "fast-check";
import { knownInstances } from "../../../src/prow/instances";
import { findLink } from "../../../src/prow/link";
import { objectUrl, prowUrl } from "../../../src/prow/urls";

const ID = "1248207834168954881";
const JOB = "kubernetes-ci-logs/logs/ci-e2e";
const RUN = `${JOB}/${ID}`;
const DECK = "https://prow.k8s.io";
const SPYGLASS = `${DECK}/view/gs/${RUN}`;
const PULLS = "kubernetes-ci-logs/pr-logs/pull";
const POINTERS = "kubernetes-ci-logs/pr-logs/directory/pull-e2e";
const ENCODED = encodeURIComponent(`logs/ci-e2e/${ID}/build-log.txt`);

/** Each link, and what it says. Nothing here makes a request. */
const LINKS: [string, string | null][] = [
  [SPYGLASS, `run ${RUN}`],
  [`${SPYGLASS}/`, `run ${RUN}`],
  [`${DECK}/view/gcs/${RUN}`, `run ${RUN}`],
  [`${DECK}/view/${RUN}`, `run ${RUN}`],
  [`prow.k8s.io/view/gs/${RUN}`, `run ${RUN}`],
  [`https://ci.example.test/prow/view/gs/own/team/logs/job/15688`, "run own/team/logs/job/15688"],
  [`${SPYGLASS}#1:build-log.txt%3A123`, `run ${RUN} build-log.txt 123`],
  [`${SPYGLASS}#0:x;3:artifacts/a%3Ab/build-log.txt%3A120-135`, `run ${RUN} artifacts/a:b/build-log.txt 120`],
  [`${DECK}/view/gs/${PULLS}/123/pull-e2e/${ID}`, `run ${PULLS}/123/pull-e2e/${ID} 123`],
  [`gs://${PULLS}/kubernetes-sigs_kind/7/pull-e2e/${ID}`, `run ${PULLS}/kubernetes-sigs_kind/7/pull-e2e/${ID} 7`],
  [`gs://${PULLS}/batch/pull-e2e/${ID}`, `run ${PULLS}/batch/pull-e2e/${ID}`],
  [`${DECK}/view/gs/${POINTERS}/${ID}`, `pointer ${POINTERS} ${ID}`],
  [`gs://${POINTERS}/${ID}.txt`, `pointer ${POINTERS} ${ID}`],
  [`${DECK}/view/prowjob/ci-e2e/${ID}`, `deck-job ${DECK} ci-e2e ${ID}`],
  [`${DECK}/log?job=ci-e2e&id=${ID}&container=test`, `deck-job ${DECK} ci-e2e ${ID}`],
  [`${DECK}/?job=ci-*&state=failure`, `deck-job ${DECK} ci-*`],
  [`${DECK}/prowjob?prowjob=0a1b`, `deck-prowjob ${DECK} 0a1b`],
  [`${DECK}/job-history/gs/${JOB}?buildId=`, `job ${JOB}`],
  [`${DECK}/job-history/${POINTERS}/`, `job ${POINTERS}`],
  [`${DECK}/pr-history?org=o&repo=r&pr=5`, `deck-pull ${DECK} o r 5`],
  [`${DECK}/pr-history/?org=o&amp;repo=r&amp;pr=5`, `deck-pull ${DECK} o r 5`],
  [`https://gcsweb.k8s.io/gcs/${RUN}/artifacts/logs/node/5/`, `run ${RUN} artifacts/logs/node/5`],
  [`https://gcsweb.k8s.io/gcs/${PULLS}/123/`, `pull ${PULLS}/123`],
  [`https://gcsweb.k8s.io/gcs/${PULLS}/123/pull-e2e/`, `pull ${PULLS}/123 pull-e2e`],
  [`https://storage.googleapis.com/${RUN}/a%20b%2523.log#L7`, `run ${RUN} a b%23.log 7`],
  [`https://kubernetes-ci-logs.storage.googleapis.com/logs/ci-e2e/${ID}/x.log`, `run ${RUN} x.log`],
  [`https://storage.googleapis.com/storage/v1/b/kubernetes-ci-logs/o/${ENCODED}?alt=media`, `run ${RUN} build-log.txt`],
  [`https://www.googleapis.com/download/storage/v1/b/kubernetes-ci-logs/o/${ENCODED}`, `run ${RUN} build-log.txt`],
  [`https://storage.googleapis.com/storage/v1/b/kubernetes-ci-logs/o?prefix=logs/ci-e2e/`, `job ${JOB}`],
  [`https://storage.cloud.google.com/${RUN}/x.log?authuser=1`, `run ${RUN} x.log`],
  [`https://console.cloud.google.com/storage/browser/${RUN};tab=objects?prefix=`, `run ${RUN}`],
  [`https://console.cloud.google.com/storage/browser/_details/${RUN}/x.log`, `run ${RUN} x.log`],
  [`gs://${RUN}/a%23b.log`, `run ${RUN} a%23b.log`],
  [`gs://${RUN}/artifacts/Pods should start.log`, `run ${RUN} artifacts/Pods should start.log`],
  [`gs://${RUN}/artifacts/a.log differs from b.log`, `run ${RUN} artifacts/a.log`],
  [`${DECK}/?repo=o%2Fr&pull=5`, `deck-pull ${DECK} o r 5`],
  [`gs://${JOB}/latest-build.txt`, `job ${JOB}`],
  [`gs://scale-logs/ci-scale/${ID}/node-1`, `run scale-logs/ci-scale/${ID} node-1`],
  [`https://gubernator.k8s.io/build/kubernetes-jenkins/logs/ci-e2e/${ID}/`, `run ${RUN}`],
  ["https://k8s-gubernator.appspot.com/builds/kubernetes-jenkins/logs/ci-e2e", `job ${JOB}`],
  ["https://gubernator.k8s.io/pr/123", `pull ${PULLS}/123`],
  ["https://gubernator.k8s.io/pr/test-infra/123", `pull ${PULLS}/test-infra/123`],
  ["gs://origin-ci-test/logs/job/1", "run test-platform-results-public/logs/job/1"],
  ["https://testgrid.k8s.io/blocking#gce%20cos&width=20", "testgrid https://testgrid.k8s.io blocking gce cos"],
  ["https://testgrid.k8s.io/blocking#Summary", "testgrid https://testgrid.k8s.io blocking"],
  ["https://istio-prow.r2.istio.io/logs/job/1/build-log.txt", "run s3://istio-prow/logs/job/1 build-log.txt"],
  ["https://own.s3.us-east-1.amazonaws.com/logs/job/1/build-log.txt", "run s3://own/logs/job/1 build-log.txt"],
  ["https://s3.eu-west-1.amazonaws.com/own.logs/logs/job", "job s3://own.logs/logs/job"],
  ["s3://istio-prow/logs/job/1", "run s3://istio-prow/logs/job/1"],
  ["https://prow.istio.io/view/s3/istio-prow/logs/job/1", "run s3://istio-prow/logs/job/1"],
  ["https://prow.istio.io/job-history/s3/istio-prow/logs/job", "job s3://istio-prow/logs/job"],
  ["https://gcsweb.istio.io/s3/istio-prow/logs/job/1/", "run s3://istio-prow/logs/job/1"],
  [`  <${SPYGLASS}>\n`, `run ${RUN}`],
  [`[${DECK}/view/gs/${JOB}](${SPYGLASS} "title")`, `run ${RUN}`],
  [`<${SPYGLASS}|the run>`, `run ${RUN}`],
  [`**${SPYGLASS}**`, `run ${RUN}`],
  [`\`gs://${RUN}\``, `run ${RUN}`],
  [`See https://example.test/docs first (then ${SPYGLASS}).`, `run ${RUN}`],
  [`It failed in ${SPYGLASS}.`, `run ${RUN}`],
  ["https://github.com/example/project/pull/5", "github-pull example project 5"],
  ["https://github.com/example/project/issues/5", null],
  [DECK, null],
  ["gs://kubernetes-ci-logs/logs/", null],
  [`gs://${JOB}/../../${ID}`, null],
  [`gs://${JOB}/latest`, null],
  ["", null],
];

suite("links", () => {
  for (const [text, expected] of LINKS) test(JSON.stringify(text), () => assert.equal(describe(text), expected));

  test("no text makes the parser throw", () => {
    const pieces = fc.constantFrom("gs://", DECK, "/view/", "logs/", "pr-logs/pull/", "%", "#", "?", "[", ID, "/", ":");
    const text = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(""));
    fc.assert(
      fc.property(text, (input) => describe(input) !== ""),
      { seed: 5, numRuns: 2000 },
    );
  });

  test("the addresses that we make lead back to the same run, file and line", () => {
    const link = findLink(`gs://${RUN}`, knownInstances())?.link;
    assert(link?.kind === "run");
    const { run } = link;
    assert.equal(prowUrl(run), SPYGLASS);
    assert.equal(describe(prowUrl({ ...run, deck: null })), `run ${RUN}`);
    assert.equal(objectUrl(run, { ...run, name: `${run.path}/build-log.txt` }, 9), `${SPYGLASS}#1:build-log.txt%3A9`);
    assert.equal(describe(objectUrl(run, { ...run, name: `${run.path}/a) %23.log` }, 9)), `run ${RUN} a) %23.log`);
  });
});

function describe(text: string): string | null {
  const link = findLink(text, knownInstances())?.link;
  const join = (...parts: unknown[]): string => parts.filter((part) => part !== null).join(" ");
  switch (link?.kind) {
    case undefined:
      return null;
    case "run":
      assert(link.run.path.endsWith(`${link.run.job}/${link.run.id}`));
      return join("run", `${link.run.bucket}/${link.run.path}`, link.run.pull, link.file, link.line);
    case "job":
      return join("job", `${link.bucket}/${link.path}`);
    case "pull":
      return join("pull", `${link.bucket}/${link.path}`, link.job);
    case "pointer":
      return join("pointer", `${link.job.bucket}/${link.job.path}`, link.id);
    default:
      return join(...Object.values(link ?? {}));
  }
}
