import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { mock } from "node:test";
import type { LibrarySettings } from "../../../src/model/library";
import { platformSuffices, proxyFor } from "../../../src/prow/proxy";
import { startBucket } from "../../support/bucket";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { putRun } from "../../support/bucketRuns";
import { serve } from "../../support/bucketServer";

suite("private buckets", () => {
  const world = new BucketWorld();
  let link: string;
  setup(() => {
    link = putRun(world.bucket, { job: "ci-e2e", id: "1" });
    world.bucket.token = "s3cret";
  });

  test("ask for a token, and take it from the editor or the environment", async () => {
    const run = await world.run(link);
    await assert.rejects(world.library.fetch(run), { kind: "private", message: /is private\. Set a token/ });
    assert.equal((await world.openLibrary({ token: async () => "s3cret\n" }).fetch(run)).files, 4);
    assert.equal((await world.openLibrary({ env: { PROWLENS_GCS_TOKEN: "s3cret" } }).fetch(run)).files, 4);
    assert.doesNotMatch(JSON.stringify(filesIn(world.folder)), /s3cret/);
  });

  test("say that a token was refused, without quoting it", async () => {
    for (const token of ["expired-one", "expired\none"]) {
      const fetched = world.openLibrary({ token: async () => token }).fetch(await world.run(link));
      await assert.rejects(fetched, { kind: "private", message: /^(?!.*expired.one).*token/s });
    }
  });

  test("an expired token does not lock the user out of a public bucket", async () => {
    world.bucket.token = null;
    assert.equal((await world.openLibrary({ token: async () => "expired" }).fetch(await world.run(link))).files, 4);
  });

  test("a 403 gives the service's own reason", async () => {
    const message = "The billing account for the owning project is disabled in state closed";
    const service = await serve((_, response) => response.writeHead(403).end(JSON.stringify({ error: { message } })));
    const library = world.openLibrary({ env: { STORAGE_EMULATOR_HOST: service.url } });
    await assert.rejects(library.fetch(await world.run(link)).finally(service.close), new RegExp(message));
  });

  test("the token does not follow a redirect", async () => {
    const authorizations: unknown[] = [];
    const mirror = await serve(({ headers }, response) => {
      authorizations.push(headers.authorization);
      response.end("Running ci-e2e\n");
    });
    try {
      const redirect = mirror.url;
      world.bucket.fault = ({ kind, path }) =>
        kind === "download" && path.endsWith(".txt") ? { redirect } : undefined;
      const { folder } = await world.openLibrary({ token: async () => "s3cret" }).fetch(await world.run(link));
      assert.equal(filesIn(folder)["build-log.txt"], "Running ci-e2e\n");
      assert.deepEqual(authorizations, [undefined]);
    } finally {
      await mirror.close();
    }
  });
});

suite("proxies", () => {
  const world = new BucketWorld();

  test("carry every request, with their credentials", async () => {
    const run = await world.run(putRun(world.bucket, { job: "ci-e2e", id: "1" }));
    const direct = await startBucket();
    const proxy = await serve((request, response) =>
      request.headers["proxy-authorization"] === `Basic ${btoa("me:pw")}`
        ? world.bucket.answer(request, response)
        : response.writeHead(407).end(),
    );
    const through = (credentials: string): NodeJS.ProcessEnv => ({
      STORAGE_EMULATOR_HOST: direct.url,
      HTTP_PROXY: proxy.url.replace("//", `//${credentials}@`),
    });
    try {
      assert.equal((await world.openLibrary({ env: through("me:pw") }).fetch(run)).files, 4);
      assert.deepEqual(direct.requests, []);
      const refused = world.openLibrary({ env: through("me:wrong") }).fetch(run);
      await assert.rejects(refused, { message: /^(?!.*wrong).*through the proxy.*407/ });
    } finally {
      await Promise.all([proxy.close(), direct.close()]);
    }
  });

  test("one that never opens its tunnel is given up on, and can be cancelled", async () => {
    const cancel = new AbortController();
    const sockets: Socket[] = [];
    const silent = createServer((socket) => {
      sockets.push(socket.on("error", () => undefined));
      cancel.abort();
    });
    await once(silent.listen(0, "127.0.0.1"), "listening");
    const address = `127.0.0.1:${(silent.address() as AddressInfo).port}`;
    const env = { STORAGE_EMULATOR_HOST: `https://${address}`, HTTPS_PROXY: address };
    const run = await world.run("gs://example-ci-logs/logs/ci-e2e/1");
    try {
      const patient = world.openLibrary({ env, timing: { retryMs: 1, stallMs: 600_000 } });
      await assert.rejects(patient.fetch(run, { signal: cancel.signal }), { name: "AbortError" });
      const hasty = world.openLibrary({ env, timing: { retryMs: 1, stallMs: 50 } });
      await assert.rejects(hasty.fetch(run), /Cannot reach .* through the proxy/);
    } finally {
      for (const socket of sockets) socket.destroy();
      silent.close();
    }
  });

  test("are chosen as curl and Go choose them", () => {
    const isProxied = (url: string, NO_PROXY: string): boolean =>
      proxyFor(new URL(url), {}, { HTTPS_PROXY: "proxy.test:3128", NO_PROXY }) === "http://proxy.test:3128";
    for (const list of ["*", "example.test", ".example.test", "*.example.test", "a, CI.example.test:443"]) {
      assert.equal(isProxied("https://ci.example.test", list), false, list);
    }
    for (const list of ["", "ample.test", "example.test:8443", "10.0.0.0/8", "/"]) {
      assert.equal(isProxied("https://ci.example.test", list), true, list);
    }
    assert.equal(isProxied("https://192.0.2.7", "192.0.2.0/24"), false);
    assert.equal(isProxied("https://[::1]:8080", "::1"), false);
    assert.equal(isProxied("http://ci.example.test", ""), false);
  });

  test("the editor's setting wins over the environment, and one that cannot work says so", () => {
    const url = new URL("https://ci.example.test");
    assert.equal(proxyFor(url, { proxy: "http://editor.test" }, { https_proxy: "env.test" }), "http://editor.test");
    assert.equal(proxyFor(url, { noProxy: ["example.test"] }, { https_proxy: "env.test" }), null);
    assert.throws(() => proxyFor(url, { proxy: "socks5://me:pw@proxy.test" }, {}), { kind: "settings" });
  });
});

suite("in the editor, through the platform's http", () => {
  const world = new BucketWorld();
  const inEditor = (stallMs = 20_000) =>
    world.openLibrary({ settings: () => ({ platformFindsProxy: true }), timing: { retryMs: 1, stallMs } });

  test("every request takes the function that VS Code patches, and survives a cut, a stall and a reset", async () => {
    const link = putRun(world.bucket, { job: "ci-e2e", id: "1" });
    const log = "a line\n".repeat(1000);
    world.bucket.put(`${link.slice("gs://".length)}/kubelet.log`, log, { gzip: true });
    const faults = ["cut", "stall", "reset"] as const;
    let tries = 0;
    world.bucket.fault = ({ path }) => (path.endsWith(".log") ? faults[tries++] : undefined);
    const patched = mock.method(http, "get");
    try {
      const { folder } = await inEditor(1000).fetch(await world.run(link));
      assert.equal(filesIn(folder)["kubelet.log"], log);
      assert(tries > faults.length && patched.mock.callCount() >= world.bucket.requests.length);
    } finally {
      patched.mock.restore();
    }
  });

  test("what VS Code's choice of a proxy would ignore is still honoured", () => {
    const url = new URL("https://ci.example.test");
    const suffices = (settings: LibrarySettings, env: NodeJS.ProcessEnv = {}) =>
      platformSuffices(url, { platformFindsProxy: true, ...settings }, env);
    assert.deepEqual(
      [suffices({}), suffices({ proxy: "p.test" }), suffices({}, { HTTPS_PROXY: "p.test" })],
      [true, true, true],
    );
    assert.equal(suffices({}, { ALL_PROXY: "p.test" }), false);
    assert.equal(suffices({ proxy: "p.test", proxyAuthorization: "Basic eA==" }), false);
    assert.equal(suffices({ proxy: "p.test" }, { NO_PROXY: "example.test" }), false);
    assert.equal(suffices({ platformFindsProxy: false }), false);
  });
});
