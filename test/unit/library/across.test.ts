import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { patternLike } from "../../../src/analysis/compare/elsewhere";
import type { AcrossProgress } from "../../../src/model/across";
import type { JobRef, PullRef } from "../../../src/model/remote";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun } from "../../support/bucketRuns";
import { runAt } from "../../support/bucketScenarios";
import { jobLink, pullLink, putTake } from "../../support/bucketTakes";
import { corpusRun } from "../../support/corpus";
import { takeOf } from "../../support/takes";

/** In a strip, oldest first: `c` and `d` are two compile errors, `f` a full disk, and `?` a log that says nothing. */
const LOGS: Record<string, (hour: number) => string> = {
  c: (hour) => `pkg/cart.go:${hour + 9}:2: undefined: total\nmake: *** [all] Error 1\n`,
  d: () => "pkg/door.go:4:1: undefined: hinge\nmake: *** [all] Error 1\n",
  f: (hour) => `write /tmp/go-build${hour}41/b001/x.a: no space left on device\nmake: *** [all] Error 1\n`,
  "?": () => "",
};

suite("across runs", () => {
  const world = new BucketWorld();
  const job = async (name: string) => (await world.source(jobLink(name))) as JobRef;
  const put = (name: string, mark: string, hour: number, pull?: number) =>
    putRun(world.bucket, {
      ...runAt(name, mark, hour),
      pull,
      files: { "build-log.txt": LOGS[mark]?.(hour) ?? "ok\n" },
    });
  const putStrip = (name: string, strip: string) =>
    [...strip].map((mark, hour) => put(name, mark, hour, name.startsWith("pull-") ? 100 + hour : undefined));
  const idOf = (link = "") => link.split("/").at(-1) ?? "";
  const withhold = (link = "") => {
    world.bucket.fault = ({ path }) => (`gs://${path}` === `${link}/build-log.txt` ? 503 : undefined);
  };

  suite("a job's causes", () => {
    test("takes of one recorded fault are together, and faults that share a message are apart", async () => {
      const [hang, frozen] = ["883624", "635524"].map((id) => corpusRun("recorded", id).root);
      const takes = [takeOf(hang ?? "", 0), takeOf(frozen ?? "", 0), takeOf(hang ?? "", 1), takeOf(frozen ?? "", 2)];
      const ids = takes.map((files, hour) => idOf(putTake(world.bucket, "ci-e2e", hour, files)));
      const { causes, groups } = await world.library.causes(await job("ci-e2e"));
      assert.doesNotMatch(Buffer.concat(Object.values(takes[2] ?? {})).toString(), /e2e-k45qg|2026-12-25|419b8de2/);
      assert.equal(groups.length, 1);
      assert.deepEqual(
        causes.map(({ runs }) => runs),
        [
          [ids[3], ids[1]],
          [ids[2], ids[0]],
        ],
      );
    });

    test("each has its rate, its first and last run, and the commits before the first", async () => {
      const links = putStrip("ci-unit", "..d.....ccac");
      const [main, rare] = (await world.library.causes(await job("ci-unit"))).causes;
      assert.deepEqual([main?.first.run.id, main?.last.run.id], [idOf(links[8]), idOf(links[11])]);
      assert.deepEqual([main?.rate.bad, main?.rate.counted, main?.since.rate, main?.hasClearStart], [3, 11, 1, true]);
      assert.deepEqual(
        [main?.commits[0]?.from, main?.commits[0]?.to],
        [7, 8].map((hour) => runAt("", ".", hour).commit),
      );
      assert.deepEqual([rare?.runs, rare?.hasClearStart], [[idOf(links[2])], false]);
    });

    test("a finished run is remembered past a restart, and is not made one of the user's runs", async () => {
      putStrip("ci-unit", "c.c");
      const first = await world.library.causes(await job("ci-unit"));
      world.bucket.requests = [];
      const again = await world.openLibrary().causes(await job("ci-unit"));
      assert.deepEqual(again, { ...first, bytesFetched: 0 });
      assert.deepEqual(
        world.bucket.downloads().filter((path) => !path.endsWith("latest-build.txt")),
        [],
      );
      assert.deepEqual(await world.library.storedRuns(), []);
    });

    test("an unreadable or expired run costs only itself, is named, and is tried again", async () => {
      const links = putStrip("ci-unit", "cccc");
      for (const file of ["started", "finished", "prowjob"]) world.bucket.delete(`${links[0]?.slice(5)}/${file}.json`);
      withhold(links[1]);
      const { causes, unread, warnings } = await world.library.causes(await job("ci-unit"));
      assert.deepEqual([causes[0]?.rate, unread], [{ bad: 2, counted: 2, rate: 1 }, [links[1], links[0]].map(idOf)]);
      for (const id of unread) assert.match(warnings.join(), new RegExp(`Run ${id} of ci-unit could not be read`));
      withhold();
      assert.equal((await world.library.causes(await job("ci-unit"))).causes[0]?.runs.length, 3);
    });

    test("the budget keeps a large log out, and the answer says so", async () => {
      const link = put("ci-unit", "c", 0);
      world.bucket.put(`${link.slice(5)}/artifacts/node-a/kubelet.log`, "idle\n".repeat(100_000));
      const { causes, bytesFetched, warnings } = await world.library.causes(await job("ci-unit"), {
        budgetBytes: 9000,
      });
      assert.equal(causes.length, 1);
      assert(bytesFetched < 9000);
      assert.match(warnings.join(), /1 run did not fit/);
    });

    test("it reports progress, and a cancelled one keeps the runs that it finished", async () => {
      putStrip("ci-unit", "c".repeat(12));
      const cancel = new AbortController();
      const onProgress = ({ doneRuns }: AcrossProgress) => doneRuns > 0 && cancel.abort();
      const cancelled = world.library.causes(await job("ci-unit"), { signal: cancel.signal, onProgress });
      await assert.rejects(cancelled, { name: "AbortError" });
      world.bucket.requests = [];
      assert.equal((await world.library.causes(await job("ci-unit"))).causes[0]?.runs.length, 12);
      assert(world.bucket.downloads().filter((path) => path.endsWith("build-log.txt")).length < 12);
    });
  });

  suite("a pull request", () => {
    const CASES = [
      // Its own run, other pull requests' runs, the base branch's, and the answer.
      ["c", "...d..", "...", "only-here fix"],
      ["c", "..c...", "", "seen-elsewhere retest"],
      ["c", "......", "..ccc", "seen-elsewhere wait"],
      ["f", ".f....", "...", "seen-elsewhere retest"],
      ["f", "......", "...", "only-here retest"],
      ["c", ".", "", "unknown look"],
      ["c", "....???", "", "unknown look"],
      ["?", "..??..", "", "unknown look"],
    ] as const;

    test("has a row for each red job, with who else has its cause and what to do", async () => {
      CASES.forEach(([own, pulls, base], position) => {
        putStrip(`pull-${position}`, pulls);
        putStrip(`ci-${position}`, base);
        put(`pull-${position}`, own, 50, 7);
      });
      put("pull-mended", "c", 50, 7);
      put("pull-mended", ".", 51, 7);
      const { jobs, otherJobs, comment } = await world.library.triagePull((await world.source(pullLink(7))) as PullRef);
      assert.deepEqual(
        jobs.map(({ verdict, action }) => `${verdict} ${action}`),
        CASES.map((row) => row[3]),
      );
      assert.match(
        jobs[2]?.reason ?? "",
        /^In 1 of 1 run here, 0 of 6 runs of other pull requests, and 3 of 5 runs of ci-2\./,
      );
      assert.deepEqual(
        otherJobs.map(({ state }) => state),
        ["passed"],
      );
      assert.match(comment, /`pull-0`.*Only here; fix it.*undefined: total/);
      assert.doesNotMatch(comment, /^\//m);
    });

    test("its own reruns are not elsewhere, and a run that cannot be read is unknown", async () => {
      for (const name of ["pull-a", "pull-b"]) putStrip(name, "......");
      for (const hour of [50, 51, 52]) put("pull-a", "c", hour, 7);
      withhold(put("pull-b", "c", 50, 7));
      const { jobs, warnings } = await world.library.triagePull((await world.source(pullLink(7))) as PullRef);
      assert.deepEqual(
        jobs.map(({ verdict, thisPull }) => [verdict, thisPull.bad]),
        [
          ["only-here", 3],
          ["unknown", 0],
        ],
      );
      assert.match(warnings.join(), /of pull-b could not be read/);
    });

    test("is found by its link on GitHub, unless the text links to a run too", async () => {
      const run = put("pull-a", "c", 0, 7);
      const instances = [{ deck: world.bucket.url, bucket: "example-ci-logs", orgs: ["example"] }];
      const library = world.openLibrary({ settings: () => ({ instances }) });
      const link = "https://github.com/example/project/pull/7/files#diff";
      assert.deepEqual(await library.resolve(link), { ...(await world.source(pullLink(7))), deck: world.bucket.url });
      assert.equal((await library.resolve(`See ${link}, which failed in ${run}.`)).kind, "run");
      await assert.rejects(library.resolve("https://github.com/other/project/pull/7"), /No known Prow instance tests/);
    });
  });

  suite("a search", () => {
    test("counts failed runs against passed ones, in component logs too, and names the first", async () => {
      const links = putStrip("ci-e2e", "c..cc.cr");
      for (const hour of [3, 4, 5])
        world.bucket.put(`${links[hour]?.slice(5)}/artifacts/node-a/kubelet.log`, "fine\nPLEG is not healthy\n", {
          gzip: true,
        });
      withhold(links[6]);
      const found = await world.library.search(await job("ci-e2e"), { pattern: "pleg is not" });
      assert.deepEqual(
        [found.inFailed.bad, found.inFailed.counted, found.inPassed.bad, found.inPassed.counted],
        [2, 3, 1, 3],
      );
      assert.deepEqual([found.first?.run.run.id, found.first?.before?.run.id], [links[3], links[2]].map(idOf));
      assert.deepEqual(found.runs.map(({ searched }) => searched).slice(0, 3), [false, false, true]);
      assert.deepEqual([found.runs[2]?.first?.file, found.runs[2]?.first?.line], ["artifacts/node-a/kubelet.log", 2]);

      withhold();
      world.bucket.requests = [];
      await world.library.search(await job("ci-e2e"), { pattern: "fine" });
      assert.deepEqual(
        world.bucket.downloads().filter((path) => path.endsWith(".log")),
        [],
      );
    });

    test("the pattern of a recorded line finds that line in another take", () => {
      const { root, labels } = corpusRun("recorded", "883624");
      const file = labels[0]?.bestCause?.file.replace("containerd", "kubelet") ?? "";
      const [node = ""] = /e2e-\w+-worker\d?/.exec(file) ?? [];
      const errorsIn = (text: string) => text.split("\n").filter((line) => / E\d{4} /.test(line));
      const others = Object.values(takeOf(root, 1)).flatMap((bytes) => errorsIn(String(bytes)));
      const errors = errorsIn(readFileSync(join(root, file), "utf8"));
      assert(errors.length > 5);
      for (const line of errors) {
        const pattern = new RegExp(patternLike(line.replace(/^.*?\.go:\d+\] /, ""), [node]) ?? "$.", "i");
        assert(
          others.some((other) => pattern.test(other)),
          `${pattern.source} of ${line}`,
        );
      }
    });
  });

  test("a digest ranks causes by cost, shows a shared one once, marks a new one and outlives a lost job", async () => {
    putStrip("ci-a", "f..f....dd");
    putStrip("ci-b", ".f.c......");
    const jobs = await Promise.all(["ci-a", "ci-b", "ci-gone"].map(job));
    const digest = await world.library.digest(jobs);
    const rows = digest.causes.map(
      ({ cost, isNew, jobs }) => `${cost} ${isNew} ${jobs.map(({ job }) => job.job).join()}`,
    );
    assert.deepEqual(rows, ["3 false ci-a,ci-b", "2 true ci-a", "1 false ci-b"]);
    assert.match(digest.warnings.join(), /ci-gone is left out/);
  });
});
